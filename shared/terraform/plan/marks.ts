import { isObject, type Value, type ValueObject } from '../../model/value';
import { KnownAfterApply, Sensitive } from './plan';

/** A tree shaped like a value, with `true` at each marked part. */
type Marks = Value | undefined;

/** Attributes whose values come back, unmarked, inside ids. */
const ID_PARTS = new Set([
  'name',
  'resource_group_name',
  'virtual_network_name',
  'route_table_name',
  'network_security_group_name',
  'virtual_network_id',
  'subnet_id',
  'kubernetes_cluster_id',
  'loadbalancer_id',
  'parent_id',
]);

const MASK = 'sensitive-name-';

export function holdsMaskedName(text: string): boolean {
  return text.includes(MASK);
}

function partOf(marks: Marks, key: string | number): Marks {
  if (Array.isArray(marks)) return marks[Number(key)];
  return isObject(marks) && Object.hasOwn(marks, key) ? marks[key] : undefined;
}

/** Puts back the parts that Terraform leaves out of `after` because they are known only after apply. */
export function withUnknowns(value: Value | undefined, marks: Marks): Value {
  if (marks === true) return new KnownAfterApply();
  if (Array.isArray(value)) return value.map((item, index) => withUnknowns(item, partOf(marks, index)));
  if (!isObject(value) || !isObject(marks)) return value ?? null;
  const keys = new Set([...Object.keys(value), ...Object.keys(marks)]);
  return Object.fromEntries([...keys].map((key) => [key, withUnknowns(partOf(value, key), partOf(marks, key))]));
}

/** Takes the sensitive values out of one file. Equal values get one stand-in, so that a change of one still shows. */
export class Secrets {
  private readonly standIns = new Map<string, Sensitive>();
  private readonly names = new Map<string, string>();

  /** Call this for every resource first, since one resource's name is part of the ids in others. */
  noteNames(values: Value | undefined, marks: Marks): void {
    if (!isObject(marks)) return;
    for (const attribute of ID_PARTS) {
      const value = partOf(values, attribute);
      if (marks[attribute] !== true || typeof value !== 'string') continue;
      const name = value.slice(value.lastIndexOf('/') + 1).toLowerCase();
      if (name !== '' && !this.names.has(name)) this.names.set(name, `${MASK}${this.names.size + 1}`);
    }
  }

  /** A part is hidden if any of the trees marks it: a value that becomes sensitive was just as secret before. */
  conceal(values: ValueObject, marks: readonly Marks[]): ValueObject {
    return Object.fromEntries(
      Object.entries(values).map(([attribute, value]) => {
        const parts = marks.map((tree) => tree === true || partOf(tree, attribute));
        const masked = ID_PARTS.has(attribute) && typeof value === 'string' ? this.maskNames(value) : value;
        return [attribute, masked === value ? this.concealPart(value, parts) : masked];
      }),
    );
  }

  private concealPart(value: Value, marks: readonly Marks[]): Value {
    if (value === null || value === '' || value instanceof KnownAfterApply) return value;
    if (marks.includes(true) && !(Array.isArray(value) && value.length === 0)) return this.standInFor(value);
    if (typeof value === 'string') return value.startsWith('/') ? this.maskNames(value) : value;
    if (isObject(value)) return this.conceal(value, marks);
    if (!Array.isArray(value)) return value;
    return value.map((item, index) =>
      this.concealPart(
        item,
        marks.map((tree) => partOf(tree, index)),
      ),
    );
  }

  private standInFor(value: Value): Sensitive {
    const text = JSON.stringify(value);
    const standIn = this.standIns.get(text) ?? new Sensitive();
    this.standIns.set(text, standIn);
    return standIn;
  }

  private maskNames(text: string): string {
    if (this.names.size === 0) return text;
    const mask = (segment: string): string => this.names.get(segment.toLowerCase()) ?? segment;
    // In an id, names and the words for their kinds take turns.
    return text
      .split('/')
      .map((segment, index) => (index % 2 === 0 ? mask(segment) : segment))
      .join('/');
  }
}
