import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../shared/model/input-error';
import type { DiskFile } from './text-files';

/** `text` in the encoding of `original`, with a byte-order mark if that has one. */
export function encodeLike(original: DiskFile, text: string): Uint8Array {
  if (!encode(original, original.text).equals(original.bytes)) {
    const line = original.text.slice(0, original.text.indexOf('\uFFFD')).split('\n').length;
    throw new InputError(
      'this line is not valid UTF-8 or UTF-16, and writing the file back would damage it. Save the file as UTF-8, then try again.',
      { file: original.path, line },
    );
  }
  return encode(original, text);
}

function encode({ bytes }: DiskFile, text: string): Buffer {
  const encoding = getBOMEncoding(bytes);
  if (!encoding) return Buffer.from(text);
  const marked = Buffer.from(`\uFEFF${text}`, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? marked.swap16() : marked;
}
