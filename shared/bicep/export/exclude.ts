import type { MendRequest } from '../../model/mending';
import { lineagesIn, type Statement, symbolOf } from '../origin';
import type { Span } from '../syntax/tokens';
import {
  bodyOf,
  type Declaration,
  type Expression,
  expressionsOf,
  type Program,
  propertyOf,
  textOf,
} from '../syntax/tree';
import { ANY_KEY, usesIn } from '../syntax/uses';
import type { Draft } from './draft';
import { atMargin } from './expressions';
import { groupBy } from './group-by';
import { guardAt } from './guard';
import type { Condition, Subject } from './subject';
import type { Workbench } from './workbench';

const KEPT_KEYS = new Set(['name', 'parent', 'scope']);
const KEPT_DECORATORS = new Set(['description']);

/** Takes resources out of the deployment, while all that refers to them goes on working. */
export function excludeResources(bench: Workbench, exclusions: MendRequest['exclude']): void {
  const subjects = exclusions.map(({ operation, findings }) => ({ ...bench.subjectOf(operation), findings }));
  const whole: Statement[] = [];
  for (const [, same] of groupBy(subjects, ({ origin }) => origin.statement?.declaration)) {
    const [first] = same;
    const statement = first?.origin.foreign ? undefined : first?.origin.statement;
    if (statement && first?.siblings.length === same.length - 1) whole.push(statement);
    else if (!statement || !skipSome(bench, statement, same)) {
      for (const subject of same) {
        bench.giveUp(
          subject.findings,
          subject,
          `refer to ${subject.resource.name} as an existing resource instead of deploying it`,
        );
      }
    }
  }
  for (const [document, statements] of groupBy(whole, ({ scope }) => scope.instance.document)) {
    makeExisting(bench.draftOf(document), statements);
    for (const { declaration } of statements.filter((one) => readsByPosition(document, one.declaration))) {
      bench.notes.add(
        `${document.file.path} picks an entry of ${declaration.name} by its position, which is now the position in the live resource. Refer to it by name.`,
      );
    }
  }
}

/** Where a declaration yields other resources too, it gets a condition. Nested resources would inherit that. */
function skipSome(bench: Workbench, { declaration, scope }: Statement, subjects: readonly Subject[]): boolean {
  const body = bodyOf(declaration);
  if (!body || body.resources.some(({ existing }) => !existing)) return false;
  const guards = subjects.map((subject) =>
    guardAt({ scope: subject.origin.statement?.scope ?? scope, node: body }, subject),
  );
  const known = guards.filter((guard) => guard !== undefined);
  if (known.length < guards.length) return false;
  skipWhere(bench.draftOf(scope.instance.document), declaration, known);
  return true;
}

/** Turns declarations of one file into references to what exists. Nested resources stay as they are. */
function makeExisting(draft: Draft, statements: readonly Statement[]): void {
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
function skipWhere(draft: Draft, declaration: Declaration, guards: readonly (readonly Condition[])[]): void {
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
function readsByPosition(program: Program, { name }: Declaration): boolean {
  return program.declarations
    .flatMap(expressionsOf)
    .flatMap(usesIn)
    .some(({ name: used, path }) => {
      const [, position] = path.slice(path.indexOf('properties') + 1);
      return used === name && path.includes('properties') && (typeof position === 'number' || position === ANY_KEY);
    });
}
