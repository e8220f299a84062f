import { type FSWatcher, watch } from 'chokidar';

/** A save, a checkout or a redirect touches files in a burst. */
const QUIET_MS = 150;

/** Reports changes to a set of files, those made by replacing a file included. */
export class Watcher {
  private watcher: FSWatcher | undefined;
  private watched = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Watches these paths in place of the earlier ones. Of a folder, only the files directly in it count. */
  async watch(paths: readonly string[]): Promise<void> {
    const wanted = [...new Set(paths)].sort();
    if (wanted.join('\0') === this.watched) return;
    await this.close();
    this.watched = wanted.join('\0');
    if (wanted.length === 0) return;
    const watcher = watch(wanted, { ignoreInitial: true, depth: 0 });
    this.watcher = watcher;
    watcher.on('error', this.onError).on('all', () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(this.onChange, QUIET_MS);
    });
    await new Promise<void>((resolve) => watcher.once('ready', resolve).once('error', () => resolve()));
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    this.watched = '';
    await this.watcher?.close();
    this.watcher = undefined;
  }
}
