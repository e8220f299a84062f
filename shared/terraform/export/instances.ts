import { textAt } from '../../model/value';
import type { Configuration } from '../hcl/configuration';
import type { Element } from '../hcl/elements';
import { operand, quoted } from '../hcl/print';
import { attributeOf, type Body } from '../hcl/syntax';
import type { WorkedPlan } from '../operations';
import type { Translated } from '../operations/translate';
import { holdsMaskedName } from '../plan/marks';
import { CannotMend } from './draft';

export function both(...conditions: (string | undefined)[]): string | undefined {
  return conditions.filter(Boolean).join(' && ') || undefined;
}

/** The attributes that make up a resource's id, the most telling first. */
export function identityAttributes({ mapping }: Translated): string[] {
  const template = mapping.idTemplate ?? '';
  const attributes = [...template.matchAll(/\{(\w+)\}/g)].flatMap(([, name]) => name ?? []).reverse();
  return template.startsWith('{') ? attributes : [...attributes, 'resource_group_name'];
}

/** An attribute's value from the plan or, where plan text hides it, from the id. */
function identityValue(resource: Translated, attribute: string): string | undefined {
  const segments = resource.before?.provisional ? [] : (resource.before?.id.split('/') ?? []);
  const fromId = attribute === 'resource_group_name' ? segments[4] : segments.at(attribute === 'name' ? -1 : -3);
  const value = textAt(resource.planned.after, attribute) ?? (attribute.endsWith('name') ? fromId : undefined);
  return value === undefined || holdsMaskedName(value) ? undefined : value;
}

/** True if the resource's block makes other instances too. */
export function isOneOfMany({ planned: { address } }: Translated, configuration: Configuration): boolean {
  return address.key !== undefined || configuration.isSharedModule(address.modules);
}

/** An expression that holds, inside the resource's block, for this instance alone. Undefined if there is no other. */
export function instanceCondition(
  resource: Translated,
  body: Body,
  configuration: Configuration,
  worked: WorkedPlan,
): string | undefined {
  const { address } = resource.planned;
  const isShared = configuration.isSharedModule(address.modules);
  if (!isShared && typeof address.key === 'string') return `each.key == ${quoted(address.key)}`;
  if (!isShared && address.key === undefined) return undefined;

  // An index can shift, and a module does not know its own key, so these go by name.
  const tests = identityAttributes(resource).flatMap((attribute) => {
    const expression = attributeOf(body, attribute)?.value;
    const value = identityValue(resource, attribute);
    return expression && expression.kind !== 'literal' && value ? [{ attribute, expression, value }] : [];
  });
  const twins = worked.resources.filter(
    ({ planned }) =>
      planned !== resource.planned &&
      planned.after &&
      planned.address.type === address.type &&
      planned.address.name === address.name,
  );
  const fitsTwin = twins.some((twin) =>
    tests.every(({ attribute, value }) => identityValue(twin, attribute) === value),
  );
  if (tests.length > 0 && !fitsTwin) {
    const needed = isShared
      ? tests
      : tests.filter(
          ({ attribute, value }, index) =>
            index === 0 || twins.some((twin) => identityValue(twin, attribute) !== value),
        );
    return both(...needed.map(({ expression, value }) => `${operand(expression)} == ${quoted(value)}`));
  }
  if (!isShared) return `count.index == ${address.key}`;
  throw new CannotMend(
    `The code of ${address.text} is shared with other instances of its module, and nothing in the block tells this one apart. Pass the live value in through a variable of the module.`,
  );
}

/** An expression that holds, inside code that may make several items of a list, for the item of this name alone. */
export function elementCondition({ body, isAmbiguous }: Element, name: string): string | undefined {
  const written = attributeOf(body, 'name')?.value;
  return isAmbiguous && written ? `${operand(written)} == ${quoted(name)}` : undefined;
}
