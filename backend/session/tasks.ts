import { setImmediate } from 'node:timers/promises';
import type { Task } from '../../shared/api/session';
import type { ReadControl } from '../live-source';

export type Control = Required<ReadControl>;

/** Runs long work one piece at a time, shows its progress, and lets the user cancel it. */
export class Tasks {
  private last: Promise<unknown> = Promise.resolve();
  private running: AbortController | undefined;

  constructor(private readonly show: (task: Task | null) => void) {}

  /**
   * `work` changes nothing, so that it can be abandoned at any point. `finish` then acts on its result, and is not
   * cancelled. Resolves to undefined if the user cancels.
   */
  run<Value, Result>(
    message: string,
    work: (control: Control) => Promise<Value>,
    finish: (value: Value) => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    const result = this.last.then(async () => {
      const done = await this.cancellable(message, work);
      return done && finish(done.value);
    });
    this.last = result.catch(() => undefined);
    return result;
  }

  cancel(): void {
    this.running?.abort();
  }

  async idle(): Promise<void> {
    await this.last;
  }

  private async cancellable<Value>(
    message: string,
    work: (control: Control) => Promise<Value>,
  ): Promise<{ readonly value: Value } | undefined> {
    this.running = new AbortController();
    const { signal } = this.running;
    const cancelled = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    this.show({ message });
    try {
      const onProgress = (task: Task): void => {
        if (!signal.aborted) this.show(task);
      };
      const value = await Promise.race([work({ signal, onProgress }), cancelled]);
      // A cancel that was sent while this thread was busy is still in its queue.
      await setImmediate();
      return signal.aborted ? undefined : { value };
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      this.running = undefined;
      this.show(null);
    }
  }
}
