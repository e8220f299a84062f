import type { Finding } from '../../model/finding';
import type { Remedy } from '../../model/mending';
import { Snapshot } from '../../model/snapshot';
import { applyEdits } from '../../text/edits';
import { loadArmChange } from '../load';
import { inputOf, type Setting } from './templates';

export const SUBNETS = ['properties', 'subnets'];

interface Request {
  /** By the end of an operation's id. `declaredBy` is given in the same way. */
  preserve?: Record<string, (Omit<Remedy, 'declaredBy'> & { declaredBy?: string })[]>;
  exclude?: string[];
}

export function append(path: Remedy['path'], value: Remedy['value'], declaredBy?: string) {
  return { action: 'append' as const, path, value, declaredBy };
}

export function set(path: Remedy['path'], value: Remedy['value']) {
  return { action: 'set' as const, path, value };
}

/** Mends a template, and returns each file's new text by path. */
export async function mend(content: object | string, request: Request, setting: Setting = {}) {
  const change = await loadArmChange(inputOf(content, setting));
  const positionOf = (end: string) => change.operations.findIndex(({ id }) => id.endsWith(`/${end}`));
  const finding = { id: 'finding' } as Finding;
  const { edits, notes, unmended } = await change.mend({
    preserve: Object.entries(request.preserve ?? {}).map(([end, remedies]) => ({
      finding,
      operation: positionOf(end),
      remedies: remedies.map((remedy) => ({
        ...remedy,
        declaredBy: 'declaredBy' in remedy && remedy.declaredBy ? positionOf(remedy.declaredBy) : undefined,
      })),
    })),
    exclude: (request.exclude ?? []).map((end) => ({ operation: positionOf(end), findings: [finding] })),
    state: setting.state ?? Snapshot.empty,
  });
  const texts = Object.fromEntries(
    change.files.map(({ path, text }) => [
      path,
      applyEdits(
        text,
        edits.filter((edit) => edit.file === path),
      ),
    ]),
  );
  return {
    texts,
    text: texts['main.json'],
    get json() {
      return JSON.parse(texts['main.json']);
    },
    changed: edits.map((edit) => edit.file),
    notes,
    unmended,
  };
}
