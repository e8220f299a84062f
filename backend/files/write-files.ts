import type { DiskFile } from './text-files';

export interface FileWrite {
  readonly path: string;
  readonly content: string | Uint8Array;
  /** The file that the text was made from: its encoding is kept, and if `path` is that file it must be unchanged. */
  readonly original?: DiskFile;
}

/** Writes all of the files or none. */
export async function writeFiles(_writes: readonly FileWrite[]): Promise<void> {
  throw new Error('Not built yet.');
}
