import { listAt, objectsAt, type Path, textAt, type Value } from '../../model/value';
import { listInWords } from '../../text/words';
import { SERVED_AWS_VERSION } from '../admission/aws-shapes';
import { vmPath } from '../admission/defaults';
import { AZURE_SUBNETS, movedTo, type StuckField } from '../admission/frozen-fields';
import { shapeFaults } from '../admission/shape-faults';
import { fieldAt, isUnset, pathText } from '../fields';
import { apiGroupOf, titleOf } from '../objects';
import { doubledSubnet } from '../rules/validity';
import { CannotEdit } from './cannot-edit';
import type { Handle } from './draft';
import { asWritten, render, verbatim } from './render';
import { repairShape } from './shape-edits';
import { admissionOf, type Workbench } from './workbench';

/** One repair can uncover the next, as a renamed list does its items. */
export function correctShape(bench: Workbench, handle: Handle): string[] {
  const tried = new Set<string>();
  for (;;) {
    const { manifest, after, live } = admissionOf(bench, handle);
    const { path, repair } = shapeFaults(manifest, after, live).find((fault) => fault.repair) ?? {};
    if (!path || !repair)
      return tried.size > 0 ? [`${titleOf(manifest)} now has the shape that its schema asks for.`] : [];
    const attempt = `${repair.action} ${pathText(path)}`;
    if (tried.has(attempt)) throw new CannotEdit(`Correct ${pathText(path)} by hand.`);
    tried.add(attempt);
    bench.draft.edit(handle, path, (document, place) => repairShape(document, place, repair));
  }
}

export function raiseVersion(bench: Workbench, handle: Handle): string[] {
  const object = bench.draft.object(handle);
  bench.draft.set(handle, ['apiVersion'], `${apiGroupOf(object)}/${SERVED_AWS_VERSION}`);
  correctShape(bench, handle);
  return [`${titleOf(object)} is now written as ${SERVED_AWS_VERSION}.`];
}

/** Moves the older `subnetName` into the first interface, as the webhook did on the live object. */
export function moveSubnetName(bench: Workbench, handle: Handle): string[] {
  const { draft } = bench;
  const admission = admissionOf(bench, handle);
  const older = doubledSubnet(admission);
  if (!older) return [];
  const interfaces = [...vmPath(admission.manifest), 'networkInterfaces'];
  if (!fieldAt(admission.manifest, interfaces)) draft.set(handle, interfaces, listAt(admission.after, ...interfaces));
  if (fieldAt(admission.manifest, older))
    draft.set(handle, [...interfaces, 0, 'subnetName'], asWritten(draft.manifest(handle), older));
  draft.set(handle, older, undefined);
  return [`${titleOf(admission.manifest)} now names its subnet in networkInterfaces.`];
}

/** `${KEY:=""}` keeps its variable, and gets the value as its default. */
function keepingVariable(
  { draft }: Workbench,
  handle: Handle,
  path: Path,
  value: Value | undefined,
): Value | undefined {
  const written = render(asWritten(draft.manifest(handle), path), 'block');
  const [, name, operator] = /^\$\{(\w+)(:=|:-|=)(?:""|'')\}$/.exec(written) ?? [];
  const fits = typeof value === 'string' && name && !draft.source.variables.get(name) && !value.includes('}');
  return fits ? verbatim(`\${${name}${operator}${render(value, 'block')}}`, value) : value;
}

/** Writes the live value wherever the field differs from it. */
export function restate(bench: Workbench, handle: Handle, { before, differences }: StuckField): void {
  const { draft } = bench;
  for (const { path } of differences) {
    const object = draft.object(handle);
    const missing = path.findIndex((_, depth) => isUnset(fieldAt(object, path.slice(0, depth + 1))));
    // A list cannot be written in part, so one that is left out is written whole.
    const list = path.findIndex((step, depth) => typeof step === 'number' && missing >= 0 && depth >= missing);
    const place = list < 0 ? path : path.slice(0, list);
    draft.set(handle, place, keepingVariable(bench, handle, place, fieldAt(before, place)));
    const successor = movedTo(object, path)?.slice(0, path.length);
    if (successor && !fieldAt(object, successor)) draft.set(handle, successor, fieldAt(before, successor));
  }
}

/** Lists again the subnets that an AzureCluster would drop. */
export function keepSubnets(bench: Workbench, handle: Handle): string[] {
  const { manifest, before, after } = admissionOf(bench, handle);
  const listed = objectsAt(manifest, ...AZURE_SUBNETS);
  const kept = objectsAt(listed.length > 0 ? after : manifest, ...AZURE_SUBNETS).map(({ name }) => name);
  const dropped = objectsAt(before, ...AZURE_SUBNETS).filter(({ name }) => !kept.includes(name));
  for (const { id: _id, ...subnet } of dropped) bench.draft.append(handle, AZURE_SUBNETS, subnet);
  return [
    `${titleOf(manifest)} lists ${listInWords(dropped.map((subnet) => textAt(subnet, 'name') ?? ''))} again, as it is live.`,
  ];
}
