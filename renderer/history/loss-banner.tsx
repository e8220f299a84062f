import './history.css';
import { BellRing, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LossAlert } from '../../shared/api/history';
import { attempt, call } from '../state/backend';
import { Button, IconButton } from '../ui/button';
import { compare, useHistory } from './store';
import { formatTime } from './time';

async function show({ earlier, later }: LossAlert): Promise<void> {
  await compare({ kind: 'entry', id: earlier.id }, { kind: 'entry', id: later.id });
  await call('dismissLosses', {});
}

/** Says that a refresh found something gone. */
export function LossBanner(): ReactElement | null {
  const alert = useHistory((history) => history.alert);
  if (!alert) return null;
  return (
    <div className="loss-banner" data-tone="vermilion" role="alert">
      <BellRing size={15} aria-hidden />
      <p>
        <strong>{alert.headline}</strong> That is since the read of {formatTime(alert.earlier.readAt)}.
      </p>
      <Button onClick={() => attempt('Could not compare', () => show(alert))}>Show the losses</Button>
      <IconButton
        icon={X}
        label="Dismiss the losses"
        onClick={() => attempt('Could not dismiss', () => call('dismissLosses', {}))}
      />
    </div>
  );
}
