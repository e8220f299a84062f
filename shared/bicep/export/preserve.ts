import { noteOnSharedFile, resourceIdArguments } from '../../arm/export/conventions';
import { groupBy } from '../../model/group-by';
import type { Fix, Remedy } from '../../model/mending';
import { isWithin, nameOf } from '../../model/resource';
import { type Path, textAt, type Value } from '../../model/value';
import { Code, mapTexts, type Printable, printValue, quoted } from '../syntax/print';
import { declaredChild } from './declared-children';
import { groupAt, placeRequest } from './place';
import type { Placement, Subject, Wish } from './subject';
import type { Workbench } from './workbench';
import { writePlacements } from './write';

/** Edits the sources so that they declare what each fix asks for. */
export function preserve(bench: Workbench, fixes: readonly Fix[], followNames: boolean): void {
  const placements: Placement[] = [];
  const mended = new Set(fixes.map(({ operation }) => operation));
  for (const [operation, own] of groupBy(fixes, (fix) => fix.operation)) {
    const subject = bench.subjectOf(operation);
    const remedies = own.flatMap((fix) => fix.remedies);
    for (const [, same] of groupBy(remedies, ({ action, path }) => JSON.stringify([action, path]))) {
      const distinct = [...new Map(same.map((remedy) => [JSON.stringify(remedy.value), remedy])).values()];
      const found =
        placeDeclared(bench, subject, distinct, mended) ?? placeCopies(bench, subject, distinct, followNames);
      placements.push(...(found ?? []).map((placement) => withPortableIds(placement, subject)));
      if (found) continue;
      for (const { finding, remedies } of own.filter((fix) => fix.remedies.some((remedy) => same.includes(remedy)))) {
        bench.giveUp([finding], subject, remedies.map((remedy) => inWords(remedy, subject)).join(', and '));
      }
    }
  }
  for (const [document, here] of groupBy(placements, ({ place }) => place.scope.instance.document)) {
    writePlacements(bench.draftOf(document), here);
    if (document !== bench.deployment.project.parameters) bench.notes.add(noteOnSharedFile(document.file.path));
  }
}

function placeCopies(
  bench: Workbench,
  subject: Subject,
  remedies: readonly Remedy[],
  followNames: boolean,
): Placement[] | undefined {
  const [first] = remedies;
  if (!first) return [];
  const wish: Wish =
    first.action === 'set'
      ? { action: 'set', value: first.value }
      : { action: 'append', value: remedies.map(({ value }) => value) };
  return placeRequest({ path: first.path, wish }, { project: bench.deployment.project, subject, followNames });
}

/** Lists children by their own source, where they have one and need no mending themselves. */
function placeDeclared(
  bench: Workbench,
  subject: Subject,
  remedies: readonly Remedy[],
  mended: ReadonlySet<number>,
): Placement[] | undefined {
  const { origins } = bench.deployment;
  if (remedies.every(({ action, declaredBy }) => action !== 'append' || declaredBy === undefined)) return undefined;
  const [placement] = placeCopies(bench, subject, remedies, false) ?? [];
  if (!placement || subject.origin.foreign) return undefined;

  const draft = bench.draftOf(placement.place.scope.instance.document);
  const unfit = new Set([...mended].map((operation) => origins[operation]?.statement?.declaration));
  const byDeclaration = groupBy(remedies, ({ declaredBy }) => origins[declaredBy ?? -1]?.statement?.declaration);
  const value = [...byDeclaration].flatMap(([declaration, same]): Printable[] => {
    const [{ declaredBy, path } = {}] = same;
    const isFit = declaredBy !== undefined && path && !unfit.has(declaration);
    const source = isFit ? declaredChild(bench.subjectOf(declaredBy), subject, path, draft) : undefined;
    return source === undefined ? same.map((remedy) => remedy.value) : [source];
  });
  return [{ ...placement, wish: { action: 'append', value } }];
}

/** A link within the resource's own group is written with `resourceId()`, so that it names no subscription. */
function withPortableIds(placement: Placement, subject: Subject): Placement {
  const group = groupAt(placement.place, subject);
  const { wish } = placement;
  if (group === undefined) return placement;
  const portable = (value: Printable): Printable =>
    mapTexts(value, (text) => (isWithin(text, group) && resourceIdCall(text)) || text);
  return {
    ...placement,
    wish:
      wish.action === 'set' ? { ...wish, value: portable(wish.value) } : { ...wish, value: wish.value.map(portable) },
  };
}

function resourceIdCall(id: string): Code | undefined {
  const typeAndNames = resourceIdArguments(id);
  return typeAndNames && new Code(`resourceId(${typeAndNames.map(quoted).join(', ')})`);
}

function inWords({ action, path, value }: Remedy, { resource }: Subject): string {
  const target = `${describePath(resource.body, path)} of ${nameOf(String(resource.name))}`;
  const text = printValue(value, undefined);
  return action === 'append' ? `add ${text} to ${target}` : `set ${target} to ${text}`;
}

/** `subnets[app].routeTable`. */
function describePath(body: Value, path: Path): string {
  const steps = path.map((step, position) => {
    if (typeof step === 'string') return step === 'properties' ? '' : `.${step}`;
    return `[${textAt(body, ...path.slice(0, position + 1), 'name') ?? step}]`;
  });
  return steps.join('').slice(1);
}
