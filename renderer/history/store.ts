import { create } from 'zustand';
import type { History, Moment } from '../../shared/api/history';
import { attempt, call, messageOf } from '../state/backend';
import { notify, useApp } from '../state/store';
import { transport } from '../transport';

const MINUTE = 60_000;

export const useHistory = create<History>(() => ({ entries: [], canRebuild: false }));

export async function syncHistory(): Promise<void> {
  try {
    const history = await call('getHistory', {});
    useHistory.setState(history, true);
    if (history.problem)
      notify({ kind: 'warning', title: 'This read was not kept in the history', message: history.problem });
  } catch (error) {
    notify({ kind: 'error', title: 'Could not read the history', message: messageOf(error) });
  }
}

export function compare(earlier: Moment, later: Moment): Promise<undefined> {
  return call('compare', { earlier, later });
}

/** A refresh waits while the user is in a dialog, whose subject it would change. */
function refreshIfDue(lastAttempt: number): number {
  const { preferences, view, dialog, task } = useApp.getState();
  const isDue = preferences.refreshMinutes && Date.now() - lastAttempt >= preferences.refreshMinutes * MINUTE;
  if (!isDue || !view?.live.length || dialog || task) return lastAttempt;
  void attempt('Could not refresh', () => call('refresh', {}));
  return Date.now();
}

/** Keeps the history in step with the backend and refreshes on the user's timer, for the life of the page. */
export function followHistory(): void {
  transport.onEvent(({ type }) => {
    if (type === 'history-changed') void syncHistory();
  });
  let lastAttempt = Date.now();
  setInterval(() => {
    lastAttempt = refreshIfDue(lastAttempt);
  }, MINUTE / 12);
  void syncHistory();
}
