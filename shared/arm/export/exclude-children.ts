import { childName, childrenOf, findChild } from '../../azure/children';
import { AZURE_TYPES } from '../../azure/ids';
import { type ChildList, KINDS } from '../../azure/kinds';
import type { TextEdit } from '../../model/mending';
import { keyOf } from '../../model/resource';
import type { Snapshot } from '../../model/snapshot';
import { at, textAt } from '../../model/value';
import { applyEdits } from '../../text/edits';
import { dependsOnEntries, namedByEntry } from '../deployment/dependencies';
import { isRelativeType } from '../deployment/identity';
import type { Instance, Write } from '../deployment/types';
import { measure } from '../language/values';
import { isExpression } from '../syntax/expression';
import { type Site, siteAt, sitesIn } from '../syntax/site';
import { originIn } from '../trace';
import { contentOf } from './content';
import { bracket, call, quote, toExpression } from './expressions';
import { endOf, replaceValue, spotOf, verbatimAt } from './json-edits';
import { type Content, type ContentObject, Verbatim } from './print-json';

/** A child in its parent's list that does not exist yet. */
export interface NewChild {
  readonly list: ChildList;
  readonly index: number;
  readonly name: string;
  readonly id: string;
}

export function newChildrenOf({ resource }: Write, state: Snapshot): NewChild[] {
  const id = textAt(resource.id) ?? '';
  return (KINDS.get(keyOf(resource.type))?.lists ?? []).flatMap((list) =>
    childrenOf(resource.body, list.key).flatMap((child, index) => {
      const name = childName(child);
      return findChild(state.get(id)?.body, list, name)
        ? []
        : [{ list, index, name, id: `${id}/${list.segment}/${name}` }];
    }),
  );
}

/** The new children as resources of their own, each waiting for the last; undefined if one cannot be. */
export function asOwnResources(
  { instance, resource }: Write,
  children: readonly NewChild[],
  isGone: (other: Instance) => boolean,
): ContentObject[] | undefined {
  // Azure cannot write most parts of a load balancer on their own.
  if (keyOf(resource.type) === AZURE_TYPES.loadBalancer) return undefined;
  const inherited = dependsOnEntries(instance.site).filter((entry) => !namedByEntry(entry, instance).every(isGone));
  const resources = children.map((child, position) => {
    const properties = propertiesOf(child, instance);
    const previous = children[position - 1];
    const dependsOn = previous ? [linkTo(previous, instance)] : inherited.flatMap((entry) => textAt(entry.raw) ?? []);
    const condition = textAt(instance.site.raw, 'condition');
    return (
      properties && {
        ...(condition ? { condition } : {}),
        type: `${resource.type}/${child.list.segment}`,
        apiVersion: textAt(instance.site.raw, 'apiVersion') ?? resource.apiVersion ?? '',
        name: joinNames(instance.site, child.name),
        ...(dependsOn.length > 0 ? { dependsOn } : {}),
        properties,
      }
    );
  });
  return resources.every(Boolean) ? resources.flatMap((content) => content || []) : undefined;
}

/** A `dependsOn` entry for the child. Ids in a template with outer scope would point at the parent's group. */
export function linkTo({ list, name }: NewChild, parent: Instance): string {
  if (parent.scope.nested) return joinNames(parent.site, name);
  const type = `${parent.identity?.type}/${list.segment}`;
  return bracket(call('resourceId', quote(type), toExpression(at(parent.site.raw, 'name')), quote(name)));
}

function propertiesOf({ list, index }: NewChild, parent: Instance): Content | undefined {
  const path = ['properties', list.key, index, 'properties'];
  const { site, rest, turns } = originIn(parent, path);
  const spot = rest.length === 0 && turns.length === 0 ? spotOf(site) : undefined;
  if (spot) return verbatimAt(spot);
  const value = at(parent.writes[0]?.resource.body, ...path) ?? {};
  return measure(value).unknown ? undefined : contentOf(value, parent.scope);
}

function joinNames(parent: Site, child: string): string {
  const name = textAt(parent.raw, 'name') ?? '';
  if (!isExpression(name) && !isExpression(child)) return `${name}/${child}`;
  return bracket(call('format', quote('{0}/{1}'), toExpression(name), toExpression(child)));
}

/** The resources written inside `parent`, with their full types and names and those of `edits` that fall in them. */
export function liftedChildren(parent: Instance, edits: readonly TextEdit[]): Verbatim[] {
  return sitesIn(siteAt(parent.site, 'resources')).flatMap((site) => {
    const spot = spotOf(site);
    if (!spot) return [];
    const { file, node } = spot;
    const inside = [...edits, ...renamingEdits(site, parent)]
      .filter((edit) => edit.file === file.path && edit.offset >= node.offset && edit.offset < endOf(node))
      .map((edit) => ({ ...edit, offset: edit.offset - node.offset }));
    const { text, indent } = verbatimAt(spot);
    return [new Verbatim(applyEdits(text, inside), indent)];
  });
}

function renamingEdits(child: Site, parent: Instance): TextEdit[] {
  const type = textAt(child.raw, 'type') ?? '';
  const [typeSpot, nameSpot] = [spotOf(siteAt(child, 'type')), spotOf(siteAt(child, 'name'))];
  if (!isRelativeType(type) || !typeSpot || !nameSpot) return [];
  return [
    replaceValue(typeSpot, `${parent.identity?.type}/${type}`),
    replaceValue(nameSpot, joinNames(parent.site, textAt(child.raw, 'name') ?? '')),
  ];
}
