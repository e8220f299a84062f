import type { HistoryEntry, LossAlert } from '../../shared/api/history';
import { compareStates } from '../../shared/incident/compare';
import { InputError } from '../../shared/model/input-error';
import type { Snapshot } from '../../shared/model/snapshot';
import type { HistoryStore } from './store';

/** Keeps each live read, and flags what has been lost since the one before. */
export class Recorder {
  alert: LossAlert | undefined;
  problem: string | undefined;
  private recording: Promise<void> = Promise.resolve();

  constructor(
    private readonly store: HistoryStore,
    private readonly onChange: () => void,
  ) {}

  record(snapshot: Snapshot, label: string): void {
    this.recording = this.recording
      .then(() => this.keep(snapshot, label))
      .then(
        () => undefined,
        (error: unknown) => (error instanceof Error ? error.message : String(error)),
      )
      .then((problem) => {
        this.problem = problem;
        this.onChange();
      });
  }

  idle(): Promise<void> {
    return this.recording;
  }

  private async keep(snapshot: Snapshot, label: string): Promise<void> {
    const earlierReads = (await this.store.list()).filter((entry) => entry.label === label);
    const later = await this.store.save(snapshot, label);
    // Losses that nobody has looked at yet stay flagged, from the read before them.
    const isOwnAlert = this.alert?.later.label === label;
    const found = await firstWhole(
      this.store,
      this.alert && isOwnAlert ? [this.alert.earlier, ...earlierReads] : earlierReads,
    );
    const preview = found && compareStates(found.snapshot, snapshot).preview;
    if (found && preview?.verdict === 'destructive')
      this.alert = { earlier: found.entry, later, headline: preview.headline };
    else if (isOwnAlert && preview?.verdict === 'safe') this.alert = undefined;
  }
}

/** The first of these entries that opens. A damaged one says so when it is asked for by itself. */
export async function firstWhole(
  store: HistoryStore,
  entries: readonly HistoryEntry[],
): Promise<{ entry: HistoryEntry; snapshot: Snapshot } | undefined> {
  for (const entry of entries) {
    try {
      return { entry, snapshot: await store.open(entry.id) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}
