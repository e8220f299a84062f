import type { TextEdit } from '../../model/mending';
import { isObject, type Value } from '../../model/value';
import { measure } from '../language/values';
import { rootSite, siteAt } from '../syntax/site';
import { expressionAt, type Origin, originIn } from '../trace';
import { contentOf, nestedIn } from './content';
import { callsWithin } from './expressions';
import { isRepeated } from './guards';
import { appendEntries, replaceValue, spotOf } from './json-edits';
import type { Content } from './print-json';
import { type Addition, withAddition } from './steps';

/** An addition, with the text for it if that is not simply its value. */
export interface Wish extends Addition {
  readonly written?: readonly Content[];
}

export function contentFor(wish: Wish, { scope }: Origin): Content {
  return wish.written ?? contentOf(wish.value, scope);
}

/** Each way to make the addition where `origin` is plain JSON, the most natural first. */
export function* literalEdits(origin: Origin, wish: Wish): Generator<TextEdit[]> {
  // What is written inside a loop holds for each of its turns, later ones too.
  if (origin.isLoop || expressionAt(origin) || isRepeated(origin.scope)) return;
  const inPlace = editInPlace(origin, wish);
  const asArgument = giveAsArgument(origin, wish);
  const options = prefersArgument(origin) ? [asArgument, inPlace] : [inPlace, asArgument];
  yield* options.filter((edits) => edits !== undefined);
}

function editInPlace(origin: Origin, wish: Wish): TextEdit[] | undefined {
  const { site, rest } = origin;
  const spot = spotOf(site);
  if (!spot || rest.some((step) => typeof step === 'number')) return undefined;
  const content = contentFor(wish, origin);
  const [key, ...below] = rest;
  if (key !== undefined && isObject(site.raw)) {
    return appendEntries(spot, [{ key: String(key), content: nestedIn(below, content) }]);
  }
  if (key === undefined && wish.action === 'append' && Array.isArray(site.raw) && Array.isArray(content)) {
    return appendEntries(
      spot,
      content.map((item) => ({ content: item })),
    );
  }
  return [replaceValue(spot, nestedIn(rest, content))];
}

/** A module's empty default is there to be overridden, and so is any default in a file of its own. */
function prefersArgument({ defaultOf, site }: Origin): boolean {
  if (!defaultOf) return false;
  const { parent } = defaultOf.deployment.plan;
  const fallback = defaultValueOf(defaultOf);
  if (fallback === undefined) return true;
  return parent !== undefined && (Object.keys(fallback ?? {}).length === 0 || parent.site.document !== site.document);
}

function defaultValueOf({ deployment, name }: NonNullable<Origin['defaultOf']>): Value | undefined {
  return siteAt(deployment.site, 'parameters', name, 'defaultValue').raw;
}

/** Leaves a default as it is, and passes the parameter with the addition. */
function giveAsArgument({ defaultOf }: Origin, wish: Wish): TextEdit[] | undefined {
  if (!defaultOf || wish.written || callsWithin(defaultValueOf(defaultOf)).length > 0) return undefined;
  const { deployment, name, path } = defaultOf;
  const value = withAddition(deployment.parameter(name), { ...wish, path });
  const { parent, parameterFile } = deployment.plan;
  const holder = parent
    ? originIn(parent, ['properties', 'parameters', name, 'value'])
    : parameterFile && originIn({ site: rootSite(parameterFile) }, ['parameters', name, 'value']);
  if (!holder || measure(value).unknown || expressionAt(holder) || isRepeated(holder.scope)) return undefined;
  return editInPlace(holder, { action: 'set', path: [], value });
}
