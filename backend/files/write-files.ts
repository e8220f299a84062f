import { readFile } from 'node:fs/promises';
import { InputError } from '../../shared/model/input-error';
import { encodeLike } from './encode-like';
import { fileError } from './file-error';
import { followLinks, StagedFile } from './staged-file';
import type { DiskFile } from './text-files';

export interface FileWrite {
  readonly path: string;
  readonly content: string | Uint8Array;
  /** The file that the text was made from: its encoding is kept, and if `path` is that file it must be unchanged. */
  readonly original?: DiskFile;
}

/**
 * Writes all of the files or none. Each is first written in full beside its target, which is where a full disk or a
 * read-only folder shows. Only then do they take their targets' places.
 */
export async function writeFiles(writes: readonly FileWrite[]): Promise<void> {
  const staged: StagedFile[] = [];
  try {
    for (const write of writes) {
      const file = new StagedFile(write.path, await followLinks(write.path));
      if (staged.some(({ target }) => target === file.target)) {
        throw new InputError('two different files would be written here. Nothing was written.', { file: write.path });
      }
      staged.push(file);
      await file.write(bytesOf(write)).catch((error: unknown) => Promise.reject(fileError(error, write.path)));
    }
    for (const write of writes) await checkUnchanged(write);
    commitAll(staged);
  } finally {
    for (const file of staged.toReversed()) await file.cleanUp();
  }
}

function bytesOf({ content, original }: FileWrite): Uint8Array {
  if (typeof content !== 'string') return content;
  return original ? encodeLike(original, content) : Buffer.from(content);
}

async function checkUnchanged({ path, original }: FileWrite): Promise<void> {
  if (!original || (await followLinks(original.path)) !== (await followLinks(path))) return;
  const current = await readFile(path).catch(() => undefined);
  if (!current?.equals(original.bytes)) {
    throw new InputError('the file changed after it was read, so nothing was written. Preview it again.', {
      file: path,
    });
  }
}

/** Synchronous, so that the renames follow one another with nothing in between. */
function commitAll(staged: readonly StagedFile[]): void {
  for (const [index, file] of staged.entries()) {
    try {
      file.commit();
    } catch (error) {
      for (const done of staged.slice(0, index)) done.undo();
      throw fileError(error, file.path);
    }
  }
}
