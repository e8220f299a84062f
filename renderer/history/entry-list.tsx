import { useVirtualizer } from '@tanstack/react-virtual';
import { Pin, PinOff, Trash2 } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import type { HistoryEntry } from '../../shared/api/history';
import { count } from '../../shared/text/words';
import { call } from '../state/backend';
import { closeDialog } from '../state/store';
import { Button, IconButton } from '../ui/button';
import { formatTime } from './time';

const ROW_HEIGHT = 52;

interface ListProps {
  readonly entries: readonly HistoryEntry[];
  /** Runs a request, and shows its failure. */
  submit(work: () => Promise<void>): void;
}

function Row({
  entry,
  top,
  submit,
}: Pick<ListProps, 'submit'> & { readonly entry: HistoryEntry; readonly top: number }): ReactElement {
  const { id, pinned, problem } = entry;
  const [name, setName] = useState(entry.name ?? '');
  const [isRemoving, setRemoving] = useState(false);
  const time = formatTime(entry.readAt);
  const annotate = (pin: boolean): void =>
    submit(() => call('annotateSnapshot', { id, name: name.trim() || undefined, pinned: pin }));
  return (
    <li className="history-row" style={{ top, height: ROW_HEIGHT }} aria-label={time}>
      <div>
        <strong>{time}</strong>
        <p className="muted truncate" title={problem}>
          {problem ?? `${entry.label} · ${count(entry.resources, 'resource')}`}
        </p>
      </div>
      <input
        className="input"
        aria-label="Name"
        placeholder="Name it"
        maxLength={200}
        value={name}
        onChange={(event) => setName(event.target.value)}
        onBlur={() => name.trim() !== (entry.name ?? '') && annotate(pinned)}
        onKeyDown={(event) => event.key === 'Enter' && annotate(pinned)}
      />
      <IconButton
        icon={pinned ? PinOff : Pin}
        label={pinned ? 'Unpin' : 'Pin'}
        data-pinned={pinned}
        onClick={() => annotate(!pinned)}
      />
      <IconButton icon={Trash2} label="Remove" aria-expanded={isRemoving} onClick={() => setRemoving(!isRemoving)} />
      {isRemoving ? (
        <Button onClick={() => submit(() => call('removeSnapshot', { id }))}>Remove for good</Button>
      ) : (
        <Button onClick={() => submit(() => call('openSnapshot', { id }).then(closeDialog))}>Open</Button>
      )}
    </li>
  );
}

export function EntryList({ entries, submit }: ListProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  return (
    <div ref={scroller} className="history-list">
      <ul aria-label="Snapshots" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const entry = entries[index];
          return entry && <Row key={entry.id} entry={entry} top={start} submit={submit} />;
        })}
      </ul>
    </div>
  );
}
