import type { ReactElement } from 'react';
import { capitalised } from '../../shared/text/words';
import { closeDialog } from '../state/store';
import { Dialog } from '../ui/dialog';
import { SHORTCUTS } from './shortcuts';

const COMMAND_KEY = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

export function ShortcutsDialog(): ReactElement {
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="Tab moves between the panes, and the arrow keys move within a list or resize a pane."
      onClose={closeDialog}
    >
      <dl className="shortcuts">
        {SHORTCUTS.map(({ key, command, does }) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {command && <kbd>{COMMAND_KEY}</kbd>}
              <kbd>{capitalised(key)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
