import type { ReactElement } from 'react';
import type { Finding } from '../../shared/model/finding';
import { chooseAndOpen } from '../files/open';
import { attempt, call } from '../state/backend';
import { openDialog, useApp } from '../state/store';
import { Button } from '../ui/button';
import { Part } from './parts';

/** The ways to supply what an unknown finding lacks. */
export function UnknownActions({ finding }: { readonly finding: Finding }): ReactElement | null {
  const view = useApp((state) => state.view);
  if (!view || view.comparison) return null;
  const inputs = { ...view.inputs, assumeNew: [...view.inputs.assumeNew, finding.resource] };
  return (
    <Part title="Settle it">
      <div className="inspector-actions">
        <Button onClick={() => openDialog('inputs')}>Target and inputs…</Button>
        <Button onClick={() => chooseAndOpen('state')}>Add state…</Button>
        <Button onClick={() => openDialog('connect')}>Connect…</Button>
        {finding.message.includes('--assume-new') && (
          <Button onClick={() => attempt('Could not preview', () => call('setInputs', inputs))}>
            It does not exist yet
          </Button>
        )}
      </div>
    </Part>
  );
}
