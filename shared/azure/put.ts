import { keyOf } from '../model/resource';
import { at, isObject, objectAt, textAt, Unknown, type Value, type ValueObject } from '../model/value';
import { asEntry, asStandalone, childName, childrenOf, withField, withProperty } from './children';
import { AZURE_TYPES } from './ids';
import type { ChildList, Fate, Kind } from './kinds';
import { networkInterfacesOf } from './pools';
import { withServerOwned } from './server-owned';

/** `request` over `current`, at every depth. */
function merged(current: Value | undefined, request: Value): Value {
  if (!isObject(current) || !isObject(request)) return request;
  let result = current;
  for (const [key, value] of Object.entries(request)) {
    if (value !== null) result = withField(result, key, merged(at(current, key), value));
  }
  return result;
}

/** AKS keeps what a request leaves out, and so does a scale set that is only given a new size. */
function keepsOmitted(type: string, request: ValueObject): boolean {
  const isResize = type === AZURE_TYPES.scaleSet && networkInterfacesOf(request) === undefined;
  return isResize || type === AZURE_TYPES.cluster || type === AZURE_TYPES.agentPool;
}

/** What Azure stores for one resource or child, its own children aside: the request, and what the server owns. */
export function storedBody(type: string, current: ValueObject | undefined, request: ValueObject): ValueObject {
  return keepsOmitted(type, request) ? objectAt(merged(current, request)) : withServerOwned(type, request, current);
}

/** Why the request's list cannot be compared with the live one, if it cannot. */
export function unknownInList(requested: Value | undefined): Unknown | undefined {
  if (requested instanceof Unknown) return requested;
  if (!Array.isArray(requested)) return undefined;
  return requested.map((entry) => at(entry, 'name')).find((name) => name instanceof Unknown);
}

/** What becomes of the live children that a request does not name. */
export function fateOfUnnamed(list: ChildList, request: ValueObject, apiVersion: string | undefined): Fate {
  const requested = at(request, 'properties', list.key);
  if (requested === undefined) return list.whenOmitted(apiVersion);
  return list.whenUnlisted === 'deleted' && unknownInList(requested) ? 'undetermined' : list.whenUnlisted;
}

/** A scale set's NAT pool fills in one rule for each instance, which no request lists. */
function isFilledIn(list: ChildList, child: ValueObject): boolean {
  const target = textAt(child, 'properties', 'backendIPConfiguration', 'id') ?? '';
  return (
    list.key === 'inboundNatRules' && /\.\d+$/.test(childName(child)) && /\/virtualMachineScaleSets\//i.test(target)
  );
}

function storedChildren(
  list: ChildList,
  current: ValueObject | undefined,
  request: ValueObject,
  apiVersion: string | undefined,
): ValueObject[] {
  const live = new Map(childrenOf(current, list.key).map((child) => [keyOf(childName(child)), child]));
  const named = childrenOf(request, list.key).filter((entry) => childName(entry) !== '');
  const stored = named.map((entry) => {
    const existing = live.get(keyOf(childName(entry)));
    const body = storedBody(list.type, existing && asStandalone(list, existing), asStandalone(list, entry));
    return asEntry(list, childName(existing ?? entry), body);
  });
  for (const entry of named) live.delete(keyOf(childName(entry)));
  const areDeleted = fateOfUnnamed(list, request, apiVersion) === 'deleted';
  return [...stored, ...[...live.values()].filter((child) => !areDeleted || isFilledIn(list, child))];
}

/** What Azure stores after a PUT of a top-level resource. */
export function storedResource(
  kind: Kind,
  current: ValueObject | undefined,
  request: ValueObject,
  apiVersion: string | undefined,
): ValueObject {
  if (current && at(request, 'properties') instanceof Unknown) return current;
  let body = storedBody(kind.typeName.toLowerCase(), current, request);
  for (const list of kind.lists)
    body = withProperty(body, list.key, storedChildren(list, current, request, apiVersion));
  return body;
}
