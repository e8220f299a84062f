import { Snapshot, type SnapshotData } from '../shared/model/snapshot';
import type { LiveSource, ReadControl } from './live-source';

/** A source that is small enough to be read whole every time. */
export function wholeSource(
  kind: LiveSource['kind'],
  label: string,
  list: (control: ReadControl) => Promise<Pick<SnapshotData, 'resources' | 'coverage'>>,
): LiveSource {
  async function read(control: ReadControl): Promise<Snapshot> {
    const readAt = new Date().toISOString();
    return Snapshot.of({ ...(await list(control)), readAt, sources: [label] });
  }

  async function reread(state: Snapshot, _touched: unknown, control: ReadControl): Promise<Snapshot> {
    const fresh = await read(control);
    const types = new Set(fresh.coverage.map(({ type }) => type));
    const isOfAnother = ({ type }: { readonly type: string }): boolean => !types.has(type);
    return Snapshot.of({
      resources: [...state.all().filter(isOfAnother), ...fresh.all()],
      coverage: [...state.coverage.filter(isOfAnother), ...fresh.coverage],
      readAt: fresh.readAt,
      sources: [...new Set([...state.sources, label])],
    });
  }

  return { kind, label, read, reread };
}
