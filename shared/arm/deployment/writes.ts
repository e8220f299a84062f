import { keyOf } from '../../model/resource';
import { at, isObject, objectAt, textAt, Unknown, type ValueObject } from '../../model/value';
import { formatNumber } from '../../text/words';
import type { Declaration } from '../expansion';
import { evaluateAt } from '../language/evaluate';
import { sketchOf } from '../language/unknowns';
import { EVALUATION_LIMITS } from '../limits';
import { attempt, LimitFault, TemplateFault } from '../syntax/fault';
import { siteAt } from '../syntax/site';
import { identityOf, textSetting } from './identity';
import type { Identity, Instance, Write } from './types';

/** Keys that steer the deployment and are not sent to the resource. */
const DIRECTIVES = new Set(
  '@options apiprofile apiversion comments condition copy dependson existing metadata name resourcegroup resources scope subscriptionid type'.split(
    ' ',
  ),
);

export function recordWrite(instance: Instance): void {
  const identity = identityOf(instance);
  const settings = Object.entries(objectAt(instance.site.raw)).filter(([key]) => !DIRECTIVES.has(key.toLowerCase()));
  const body = evaluateAt({ ...instance.site, raw: Object.fromEntries(settings) }, instance.scope);
  if (!isObject(body)) throw new TemplateFault('The keys of a resource cannot be computed.', instance.site);
  instance.deployment.budget.handle(body);
  const unresolved = identity.id instanceof Unknown ? identity.id : undefined;
  const apiVersion = identity.apiVersion ?? assumedApiVersion(instance);
  record(instance, { ...identity, apiVersion }, body, unresolved);
}

/** A resource or a deployment of which no more is known than that it may write something. */
export function recordUnresolved(instance: Instance, cause: Unknown): void {
  const type = textAt(instance.site.raw, 'type') ?? '';
  const identity = attempt(() => identityOf(instance)) ?? { type, name: cause, id: cause, apiVersion: undefined };
  record(instance, identity, { properties: cause }, cause);
}

/** Older versions lose more, so a version that is not known must not pass for the newest. */
function assumedApiVersion(instance: Instance): string | undefined {
  if (textSetting(instance, 'apiVersion') instanceof Unknown) return OLDEST_API_VERSION;
  const profile = textAt(instance.site.raw, 'apiProfile') ?? textAt(instance.deployment.site.raw, 'apiProfile');
  return profile === undefined ? undefined : (/^\d{4}-\d\d-\d\d/.exec(profile)?.[0] ?? OLDEST_API_VERSION);
}

const OLDEST_API_VERSION = '2015-06-15';

function record(instance: Instance, identity: Identity, settings: ValueObject, unresolved: Unknown | undefined): void {
  const { run } = instance.deployment.plan;
  if (run.writes.length >= EVALUATION_LIMITS.totalResources) {
    const most = formatNumber(EVALUATION_LIMITS.totalResources);
    throw new LimitFault(`The deployments hold more than the limit of ${most} resources.`, siteAt(instance.site));
  }
  const write: Write = {
    position: run.writes.length,
    instance,
    resource: {
      ...identity,
      body: { type: identity.type, name: identity.name, ...settings },
      trail: trailOf(instance),
    },
    waitsFor: [...positionsBefore(instance)].sort((left, right) => left - right),
    unresolved,
    maybe: instance.maybe,
    onlyIfNotExists: at(instance.site.raw, '@options', 'onlyIfNotExists') !== undefined,
  };
  run.budget.spend(write.waitsFor.length);
  run.writes.push(write);
  run.latestWrites.set(keyOf(sketchOf(identity.id)), write);
  instance.writes = [write];
}

function trailOf({ deployment, site, copyIndex }: Instance): Declaration[] {
  const { parent } = deployment.plan;
  const declaration = { file: site.document.file.path, path: site.path };
  return [
    ...(parent ? trailOf(parent) : []),
    typeof copyIndex === 'number' ? { ...declaration, copyIndex } : declaration,
  ];
}

/** The writes that an instance waits for, those that hold back its deployment included. */
function positionsBefore(instance: Instance): Set<number> {
  const positions = new Set<number>();
  const awaited = new Set<Instance>();
  for (let level: Instance | undefined = instance; level; level = level.deployment.plan.parent) {
    for (const dependency of level.dependencies) awaited.add(dependency);
  }
  for (const dependency of awaited) {
    for (const write of dependency.writes) positions.add(write.position);
    // What writes nothing, such as an existing resource, still passes on what it waits for.
    if (dependency.writes.length === 0) for (const further of dependency.dependencies) awaited.add(further);
  }
  return positions;
}
