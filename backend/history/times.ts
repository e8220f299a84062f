import type { Snapshot } from '../../shared/model/snapshot';

type Dated = Pick<Snapshot, 'readAt'>;

export function timeOf({ readAt }: Dated): string {
  if (!readAt) return 'open files';
  return new Date(readAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** "Dec 1, 2026, 9:30 AM → 2:05 PM": the date is given once if both are of one day. */
export function spanBetween(earlier: Dated, later: Dated): string {
  const start = new Date(earlier.readAt ?? Number.NaN);
  const end = later.readAt ? new Date(later.readAt) : undefined;
  const isSameDay = end?.toDateString() === start.toDateString();
  return `${timeOf(earlier)} → ${isSameDay ? end.toLocaleTimeString(undefined, { timeStyle: 'short' }) : timeOf(later)}`;
}
