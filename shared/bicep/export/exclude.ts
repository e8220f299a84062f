import { lineagesIn, type Statement, symbolOf } from '../origin';
import type { Span } from '../syntax/tokens';
import { bodyOf, type Declaration, type Expression, expressionsOf, propertyOf, textOf } from '../syntax/tree';
import { ANY_KEY, usesIn } from '../syntax/uses';
import type { Draft } from './draft';
import { atMargin } from './expressions';
import type { Condition } from './subject';

const KEPT_KEYS = new Set(['name', 'parent', 'scope']);
const KEPT_DECORATORS = new Set(['description']);

/** Turns declarations of one file into references to what exists. Nested resources stay as they are. */
export function makeExisting(draft: Draft, statements: readonly Statement[]): void {
  const symbols = new Set(statements.map(symbolOf));
  for (const lineage of lineagesIn(draft.document.declarations)) {
    if (symbols.has(symbolOf(lineage))) strip(draft, lineage.declaration);
    else dropDependencies(draft, lineage.declaration, symbols);
  }
}

function strip(draft: Draft, declaration: Declaration): void {
  draft.insert(declaration.annotation.end, ' existing');
  for (const decorator of declaration.decorators) {
    if (decorator.kind === 'call' && KEPT_DECORATORS.has(decorator.name)) continue;
    remove(draft, [{ start: decorator.start - 1, end: decorator.end }], () => true);
  }
  const body = bodyOf(declaration);
  const kept: Span[] = body?.properties.filter(({ key = '' }) => KEPT_KEYS.has(key)) ?? [];
  const members = [...(body?.properties ?? []), ...(body?.others ?? [])].toSorted((a, b) => a.start - b.start);
  remove(draft, members, (member) => !kept.includes(member));
}

function dropDependencies(draft: Draft, declaration: Declaration, symbols: ReadonlySet<string>): void {
  const body = bodyOf(declaration);
  const dependsOn = propertyOf(body, 'dependsOn');
  if (!body || dependsOn?.value.kind !== 'list') return;
  const { items } = dependsOn.value;
  const dropped: Span[] = items.filter((item) => symbols.has(symbolNamedBy(draft, item)));
  if (dropped.length > 0 && dropped.length === items.length) remove(draft, body.properties, (one) => one === dependsOn);
  else remove(draft, items, (item) => dropped.includes(item));
}

function symbolNamedBy(draft: Draft, item: Expression): string {
  return textOf(draft.document, item).replace(/\[.*\]/, '');
}

/** Removes some of a container's members: with their lines if they have their own, and else with their commas. */
function remove(draft: Draft, members: readonly Span[], isDropped: (member: Span) => boolean): void {
  const { text } = draft.document.file;
  for (const [position, member] of members.entries()) {
    if (!isDropped(member)) continue;
    const lineStart = draft.startOfOwnLine(member.start);
    const restOfLine = /^[ \t]*(\/\/.*)?\r?\n/.exec(text.slice(member.end))?.[0];
    const previous = members[position - 1];
    const next = members[position + 1];
    if (lineStart !== undefined && restOfLine !== undefined) {
      draft.replace({ start: lineStart, end: member.end + restOfLine.length }, '');
    } else if (previous && members.slice(0, position).some((one) => !isDropped(one))) {
      draft.replace({ start: previous.end, end: member.end }, '');
    } else draft.replace({ start: member.start, end: next?.start ?? member.end }, '');
  }
}

/** Keeps a declaration from deploying wherever one of the guards holds. */
export function skipWhere(draft: Draft, declaration: Declaration, guards: readonly (readonly Condition[])[]): void {
  const test = guards.map((guard) => negated(draft.test(guard), guard.length)).join(' && ');
  const condition = declaration.value?.kind === 'loop' ? declaration.value.filter : declaration.condition;
  const body = bodyOf(declaration);
  if (condition?.kind === 'group') {
    const written = atMargin(draft.document, condition.inner);
    const needsBrackets = /\|\||\?/.test(written);
    draft.replace(condition, `(${needsBrackets ? `(${written})` : written} && ${test})`);
  } else if (body) draft.insert(body.start, `if (${test}) `);
}

function negated(test: string, conditions: number): string {
  return conditions === 1 && test.split(' == ').length === 2 ? test.replace(' == ', ' != ') : `!(${test})`;
}

/** Whether the file picks from a list of the resource by position, as in `vnet.properties.subnets[0]`. */
export function readsByPosition(draft: Draft, { name }: Declaration): boolean {
  return draft.document.declarations
    .flatMap(expressionsOf)
    .flatMap(usesIn)
    .some(({ name: used, path }) => {
      const [, position] = path.slice(path.indexOf('properties') + 1);
      return used === name && path.includes('properties') && (typeof position === 'number' || position === ANY_KEY);
    });
}
