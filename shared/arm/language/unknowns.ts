import { isObject, Unknown, type Value } from '../../model/value';
import { uniqueStringOf } from './hashes';
import { mapLeaves, measure } from './values';

/** A string, which may not be known. */
export type Text = string | Unknown;

/** Private-use characters, which stand around each part of a sketch that is not known. */
const GAP_START = '\ue000';
const GAP_END = '\ue001';
const LONGEST_SKETCH = 2048;

const sketches = new WeakMap<Unknown, string>();
const secrets = new WeakMap<Unknown, Value>();
let gapsMade = 0;

/**
 * The text with a token for each part that is not known. Values that were computed alike have one sketch, so a
 * `dependsOn` or a `reference()` finds its resource even if the name holds, say, the unknown name of the deployment.
 */
export function sketchOf(text: Text): string {
  if (typeof text === 'string') return text;
  let sketch = sketches.get(text);
  if (sketch === undefined) {
    gapsMade += 1;
    sketch = `${GAP_START}${gapsMade}${GAP_END}`;
    sketches.set(text, sketch);
  }
  return sketch;
}

export function hasGap(sketch: string): boolean {
  return sketch.includes(GAP_START);
}

/** An unknown string of which the parts in `sketch` are known. */
export function sketched(cause: Unknown, sketch: string): Unknown {
  const unknown = new Unknown(cause.reason);
  if (sketch.length <= LONGEST_SKETCH) sketches.set(unknown, sketch);
  return unknown;
}

/** The result of an operation on inputs of which one, `cause`, is not known. */
export function derived(cause: Unknown, operation: string, inputs: Value[]): Unknown {
  if (measure(inputs).size > LONGEST_SKETCH) return new Unknown(cause.reason);
  const described = mapLeaves(inputs, (leaf) => (leaf instanceof Unknown ? sketchOf(leaf) : leaf));
  return sketched(cause, `${GAP_START}${uniqueStringOf(operation + JSON.stringify(described))}${GAP_END}`);
}

/** Builds a string from parts, any of which may be unknown. */
export function buildText(parts: readonly Text[], build: (texts: string[]) => string): Text {
  const text = build(parts.map(sketchOf));
  const cause = parts.find((part) => part instanceof Unknown);
  return cause && hasGap(text) ? sketched(cause, text) : text;
}

export function joinText(...parts: Text[]): Text {
  return buildText(parts, (texts) => texts.join(''));
}

/**
 * Hides `value` behind `mask`. Only the evaluator can look behind it, so conditions on a secret still work, and all
 * that leaves the evaluator is an unknown. What is empty, true or false gives nothing away and stays as it is.
 */
export function conceal(value: Value, mask: Unknown): Value {
  const isEmpty = value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  if (isEmpty || typeof value === 'boolean' || value instanceof Unknown) return value;
  secrets.set(mask, reveal(value));
  return mask;
}

export function isSecret(value: Value | undefined): value is Unknown {
  return value instanceof Unknown && secrets.has(value);
}

export function reveal(value: Value): Value {
  if (value instanceof Unknown) return secrets.get(value) ?? value;
  return measure(value).unknown ? mapLeaves(value, reveal) : value;
}

/** How far an object that describes a deployed resource can be trusted to hold every property. */
export interface Openness {
  /** Stands for a property that the object lacks. */
  readonly missing: Unknown;
  /** It was read from Azure, so a test for a property that it lacks may answer no. */
  readonly wasRead: boolean;
}

const openObjects = new WeakMap<object, Openness>();

/** A copy of `value` in which a missing property is unknown, not a fault. */
export function leaveOpen(value: Value, openness: Openness): Value {
  if (typeof value !== 'object' || value === null || value instanceof Unknown) return value;
  const copy = isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, leaveOpen(part, openness)]))
    : value.map((item) => leaveOpen(item, openness));
  openObjects.set(copy, openness);
  return copy;
}

export function opennessOf(value: Value): Openness | undefined {
  return typeof value === 'object' && value !== null ? openObjects.get(value) : undefined;
}
