import type { Saved } from '../../shared/api/session';
import { listInWords } from '../../shared/text/words';
import { notify } from '../state/store';
import { download } from '../topology/download';

/** Hands downloads to the browser and tells the user what was saved. False if nothing was. */
export function finishSaving(saved: Saved): boolean {
  if (saved.status === 'download') {
    for (const { name, bytes } of saved.files) download(name, new Blob([bytes.slice()]));
    notify({ kind: 'success', title: 'Downloaded', message: listInWords(saved.files.map((file) => file.name)) });
  }
  if (saved.status === 'written') notify({ kind: 'success', title: 'Saved', message: saved.paths.join('\n') });
  return saved.status === 'download' || saved.status === 'written';
}
