import type { MendRequest, TextEdit } from '../../model/mending';
import { keyOf, nameOf } from '../../model/resource';
import type { Snapshot } from '../../model/snapshot';
import { at, textAt } from '../../model/value';
import { listInWords } from '../../text/words';
import type { Instance, Write } from '../deployment/types';
import { areEqual } from '../language/values';
import { attempt } from '../syntax/fault';
import { siteId } from '../syntax/site';
import type { Draft } from './draft';
import { asOwnResources, liftedChildren, linkTo, type NewChild, newChildrenOf } from './exclude-children';
import { type Declared, existingEdits, removalEdits, switchOffEdits } from './exclude-declarations';
import { type Dependency, dependenciesOf, dependencyEdits } from './exclude-dependencies';
import { type Reading, readByIdEdits, readingsIn } from './exclude-references';
import type { Unmended } from './preserve';
import type { ContentObject } from './print-json';

/** The template as it stands, and what is to leave it. */
interface Survey {
  readonly declared: readonly Declared[];
  readonly dependencies: readonly Dependency[];
  readonly readings: readonly Reading[];
  readonly state: Snapshot;
}

interface Exclusion {
  readonly edits: readonly TextEdit[];
  /** New children that are now resources of their own, and those that nothing creates any more. */
  readonly kept: readonly NewChild[];
  readonly dropped: readonly NewChild[];
}

/** How many ever stricter conditions are tried, to tell the uses of one declaration apart. */
const STRICTNESS = [0, 1, 2, 3, 4, 5];

/** Takes operations out of the draft. */
export function exclude(draft: Draft, request: MendRequest): { notes: string[]; unmended: Unmended[] } {
  const excluded = new Set(request.exclude.flatMap(({ operation }) => draft.writeAt(operation) ?? []));
  if (excluded.size === 0) return { notes: [], unmended: [] };
  const survey = surveyOf(draft, excluded, request.state);
  const staying = draft.evaluation.run.writes.filter((write) => !excluded.has(write)).map(idOf);
  for (const mayRemove of [true, false]) {
    for (const strictness of STRICTNESS) {
      const exclusion = attempt(() => planExclusion(survey, mayRemove, strictness));
      if (!exclusion) continue;
      const expected = [...staying, ...exclusion.kept.map(({ id }) => keyOf(id))].sort();
      const isRight = (writes: readonly Write[]): boolean => areEqual(writes.map(idOf).sort(), expected);
      if (draft.tryEdits(exclusion.edits, isRight)) return { notes: notesOn(exclusion), unmended: [] };
    }
  }
  const reason =
    'No edit was found that takes out this resource alone. Remove it by hand, with the dependsOn entries that name it.';
  return {
    notes: [],
    unmended: request.exclude.flatMap(({ findings }) => findings.map((finding) => ({ finding, reason }))),
  };
}

function idOf({ resource }: Write): string {
  return keyOf(textAt(resource.id) ?? '');
}

function surveyOf(draft: Draft, excluded: ReadonlySet<Write>, state: Snapshot): Survey {
  const { deployments } = draft.evaluation.run;
  const instances = deployments.flatMap(({ roster }) => roster.instances);
  const declared = new Map<string, { first: Write; excluded: Instance[]; others: Instance[] }>();
  for (const write of excluded) {
    const entry = declared.get(siteId(write.instance.site)) ?? { first: write, excluded: [], others: [] };
    entry.excluded.push(write.instance);
    declared.set(siteId(write.instance.site), entry);
  }
  for (const instance of instances) {
    if (instance.writes.some((write) => !excluded.has(write)))
      declared.get(siteId(instance.site))?.others.push(instance);
  }
  return {
    declared: [...declared.values()],
    dependencies: dependenciesOf(instances),
    readings: deployments.flatMap(readingsIn),
    state,
  };
}

function planExclusion(survey: Survey, mayRemove: boolean, strictness: number): Exclusion {
  const gone = mayRemove ? removable(survey) : [];
  const isGone = amongSites(gone);
  const isRead = amongSites(gone.filter(({ first }) => isReadBySymbol(first.instance, survey.readings)));
  const isExcluded = (instance: Instance): boolean =>
    survey.declared.some(({ excluded }) => excluded.includes(instance));
  const successors = new Map<string, string>();
  const added = new Map<Declared, ContentObject[]>();
  const [kept, dropped]: [NewChild[], NewChild[]] = [[], []];
  for (const declared of survey.declared) {
    const { first, excluded } = declared;
    const children = excluded.flatMap(({ writes }) => writes.flatMap((write) => newChildrenOf(write, survey.state)));
    const [last, isSingle] = [children.at(-1), excluded.length === 1 && !first.instance.loop];
    const resources = last && isSingle && isGone(first.instance) ? asOwnResources(first, children, isGone) : undefined;
    (resources ? kept : dropped).push(...children);
    if (!last || !resources) continue;
    added.set(declared, resources);
    successors.set(siteId(first.instance.site), linkTo(last, first.instance));
  }
  const inner = [
    ...dependencyEdits(survey.dependencies, isGone, ({ site }) => successors.get(siteId(site))),
    ...readByIdEdits(survey.readings, (target) => isExcluded(target) && !isRead(target)),
  ];
  const removed = gone.filter(({ first }) => !isRead(first.instance));
  const outer = [
    ...removalEdits(removed, (declared) => [
      ...(added.get(declared) ?? []),
      ...liftedChildren(declared.first.instance, inner),
    ]),
    ...gone
      .filter((declared) => !removed.includes(declared))
      .flatMap((declared) => existingEdits(declared, added.get(declared) ?? [])),
    ...survey.declared
      .filter((declared) => !gone.includes(declared))
      .flatMap((declared) => switchOffEdits(declared, strictness)),
  ];
  return { edits: [...outer, ...inner.filter((edit) => !outer.some((other) => covers(other, edit)))], kept, dropped };
}

/** Declarations that can go as a whole: no use of them stays, and no `dependsOn` entry names them and others too. */
function removable({ declared, dependencies }: Survey): Declared[] {
  let candidates = declared.filter(({ first: { instance }, others }) => {
    const hasBoundChildren = at(instance.site.raw, 'resources') && (instance.loop || instance.symbol !== undefined);
    return others.length === 0 && !hasBoundChildren;
  });
  for (;;) {
    const isGone = amongSites(candidates);
    const mixed = dependencies.filter(({ named }) => !named.every(isGone)).flatMap(({ named }) => named.filter(isGone));
    if (mixed.length === 0) return candidates;
    const needed = new Set(mixed.map(({ site }) => siteId(site)));
    candidates = candidates.filter(({ first }) => !needed.has(siteId(first.instance.site)));
  }
}

function amongSites(declared: readonly Declared[]): (instance: Instance) => boolean {
  const sites = new Set(declared.map(({ first }) => siteId(first.instance.site)));
  return ({ site }) => sites.has(siteId(site));
}

function isReadBySymbol({ symbol, site }: Instance, readings: readonly Reading[]): boolean {
  return (
    symbol !== undefined &&
    readings.some(({ target, name }) => !name.includes('/') && siteId(target.site) === siteId(site))
  );
}

function covers(outer: TextEdit, inner: TextEdit): boolean {
  return outer.file === inner.file && outer.offset <= inner.offset && inner.offset < outer.offset + outer.length;
}

function notesOn({ kept, dropped }: Exclusion): string[] {
  const named = (children: readonly NewChild[]): string =>
    listInWords(
      children.map(({ list, id }) => `the ${list.noun} ${nameOf(id)}`),
      8,
    );
  return [
    ...(kept.length > 0
      ? [`What a resource that was taken out would have added is now declared on its own: ${named(kept)}.`]
      : []),
    ...(dropped.length > 0
      ? [`The template no longer creates ${named(dropped)}, which it listed in a resource that was taken out.`]
      : []),
  ];
}
