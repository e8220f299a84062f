import { keyOf, nameOf } from '../model/resource';
import type { Path, ValueObject } from '../model/value';
import { asStandalone, childId, childName, childrenOf, emptyLinksOf } from './children';
import { type ChildList, KINDS, nounOf } from './kinds';
import { type SettingChange, settingChanges } from './settings';

/** How one resource or child differs between two states. */
export interface Delta {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly noun: string;
  readonly before: ValueObject | undefined;
  readonly after: ValueObject | undefined;
  /** For something new, all that it sets. */
  readonly changes: readonly SettingChange[];
  /** Set for a child: its list. */
  readonly list?: ChildList;
  /** Where it lies in the request. For a child that the request lacks, the list. */
  readonly path: Path;
}

export function deltaOf(
  id: string,
  type: string,
  before: ValueObject | undefined,
  after: ValueObject | undefined,
  apiVersion?: string,
): Delta {
  const changes = after ? settingChanges(type, before, after, apiVersion) : [];
  return { id, name: nameOf(id), type, noun: nounOf(type) ?? 'resource', before, after, changes, path: [] };
}

export function differs({ before, after, changes }: Delta): boolean {
  return !before || !after || changes.length > 0 || emptyLinksOf(after).length > emptyLinksOf(before).length;
}

/** The deltas of a resource's children, matched by name. */
export function childDeltas({ id, type, before, after }: Delta, apiVersion?: string): Delta[] {
  return (KINDS.get(type)?.lists ?? []).flatMap((list) => {
    const [old, current] = [before, after].map(
      (body) => new Map(childrenOf(body, list.key).map((child) => [keyOf(childName(child)), child])),
    );
    return [...new Map([...(current ?? []), ...(old ?? [])])].flatMap(([key, child]) => {
      const [from, to] = [old?.get(key), current?.get(key)];
      if (from === to) return [];
      const delta = deltaOf(
        childId(id, list, childName(child)),
        list.type,
        from && asStandalone(list, from),
        to && asStandalone(list, to),
        apiVersion,
      );
      return differs(delta) ? [{ ...delta, list, path: ['properties', list.key] }] : [];
    });
  });
}
