import { useCallback, useState } from 'react';
import { messageOf } from './call';

export interface Work {
  readonly busy: boolean;
  readonly problem: string | undefined;
  run(task: () => Promise<unknown>): void;
}

/** Runs a call to the backend, and keeps its failure for the form to show in place. */
export function useWork(): Work {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const run = useCallback((task: () => Promise<unknown>): void => {
    setBusy(true);
    setProblem(undefined);
    task()
      .catch((error: unknown) => setProblem(messageOf(error)))
      .finally(() => setBusy(false));
  }, []);
  return { busy, problem, run };
}
