import { resolve } from 'node:path';
import { InputError } from '../../shared/model/input-error';
import type { SourceFile } from '../../shared/model/source';
import { recognise } from '../../shared/state/recognise';
import type { Loaded } from './load';
import { maskSecrets } from './mask-secrets';

/** A file of the open change, as it was read and fit to be shown. Nothing is read from disk here. */
export function sourceOf({ host, previewed }: Loaded, path: string): SourceFile | null {
  const file = host.read.get(resolve(path));
  if (!file) throw new InputError('this file is not part of the open change.', { file: path });
  const isPlan = previewed?.input.files.includes(file) && recognise(file) === 'terraform-plan';
  return isPlan ? null : { path, text: maskSecrets(file.text) };
}
