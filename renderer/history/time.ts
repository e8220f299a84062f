import type { HistoryEntry } from '../../shared/api/history';

export function formatTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

export function describeEntry({ name, readAt, label }: HistoryEntry): string {
  return `${formatTime(readAt)} · ${name || label}`;
}
