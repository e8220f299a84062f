import { useState } from 'react';
import { messageOf } from './backend';

interface Submission {
  readonly busy: boolean;
  readonly problem: string | undefined;
  submit(work: () => Promise<void>): Promise<void>;
}

/** For a dialog, which shows its own failure and stays open with what was typed. */
export function useSubmit(): Submission {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function submit(work: () => Promise<void>): Promise<void> {
    setBusy(true);
    setProblem(undefined);
    try {
      await work();
    } catch (error) {
      setProblem(messageOf(error));
    } finally {
      setBusy(false);
    }
  }

  return { busy, problem, submit };
}
