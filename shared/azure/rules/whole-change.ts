import type { Operation } from '../../model/change';
import type { ChangeContext } from '../../model/platform';
import { isWithin, keyOf, nameOf } from '../../model/resource';
import type { Rule } from '../../model/rule';
import type { Pool } from '../../model/topology';
import { sameText } from '../../model/value';
import { AZURE_TYPES, parentIdOf } from '../ids';
import { azurePools } from '../pools';
import { azureSubnet } from '../topology';
import { REFERENCES } from './references';
import { type Refusal, refusedBy } from './write';

function isTemplate({ change }: ChangeContext): boolean {
  return change.format === 'arm' || change.format === 'bicep';
}

function waitsFor(operations: readonly Operation[], later: number, earlier: number): boolean {
  const reached = new Set([later]);
  for (const step of reached)
    for (const awaited of operations[step]?.waitsFor ?? []) if (awaited >= earlier) reached.add(awaited);
  return reached.has(earlier);
}

const parallelWrites: Rule<ChangeContext> = {
  id: 'azure/parallel-subnet-writes',
  description:
    'Subnets of one VNet that are written at the same time fail now and then with `AnotherOperationInProgress`.',
  evidence: 'reported',
  reference: REFERENCES.parallelWrites,
  *check(context) {
    if (!isTemplate(context)) return;
    const { operations } = context.change;
    const lastWrites = new Map<string, number>();
    const warned = new Set<string>();
    for (const [step, { id, type }] of operations.entries()) {
      if (type !== AZURE_TYPES.subnet || !id) continue;
      const vnetId = parentIdOf(id);
      const previous = lastWrites.get(keyOf(vnetId));
      lastWrites.set(keyOf(vnetId), step);
      if (previous === undefined || warned.has(keyOf(vnetId)) || waitsFor(operations, step, previous)) continue;
      warned.add(keyOf(vnetId));
      yield {
        effect: 'modify',
        warning: true,
        resource: vnetId,
        operation: step,
        summary: 'subnets are written in parallel',
        message: `The subnets of ${nameOf(vnetId)} are written in parallel, which fails now and then with AnotherOperationInProgress. Chain them with dependsOn, or give their loop a batch size of 1.`,
      };
    }
  },
};

const targetNotRead: Rule<ChangeContext> = {
  id: 'azure/target-not-read',
  description: 'Nothing can be said about a deployment into a subscription of which the state holds nothing.',
  evidence: 'documented',
  reference: REFERENCES.deploymentModes,
  *check(context) {
    const { change, before, after } = context;
    const { subscription } = change.target ?? {};
    const scope = `/subscriptions/${subscription}`;
    if (!isTemplate(context) || change.operations.length === 0 || after.changes.size > 0) return;
    if (subscription && before.coverage.some((entry) => isWithin(entry.scope, scope))) return;
    if (before.all().some(({ id }) => !subscription || isWithin(id, scope))) return;
    yield {
      effect: 'unknown',
      resource: subscription ? scope : 'subscription',
      summary: 'nothing of it was read',
      message: `The state holds nothing of ${subscription ? `the subscription ${subscription}` : 'the target'}. Read it with --azure, or give the output of "az network vnet list" with --state.`,
    };
  },
};

function subnetRefusal({ after }: ChangeContext, subnetId: string, use: string): Refusal | undefined {
  const vnet = after.get(parentIdOf(subnetId));
  const subnet = azureSubnet(after, subnetId);
  if (vnet && !vnet.known && !subnet) {
    return {
      summary: `${nameOf(subnetId)} does not exist`,
      reason: `${nameOf(vnet.id)} has no subnet ${nameOf(subnetId)}.`,
    };
  }
  const [service] = subnet?.delegations ?? [];
  if (!service || use === 'pods') return undefined;
  return {
    blockedBy: [subnetId],
    summary: `${nameOf(subnetId)} is delegated`,
    reason: `${nameOf(subnetId)} is delegated to ${service}, and nodes cannot lie in a delegated subnet.`,
  };
}

function newPlacements(pool: Pool, live: Pool | undefined): { subnetId: string; use: string }[] {
  const liveIds = live?.demands.flatMap((demand) => demand.subnetIds) ?? [];
  return pool.demands
    .flatMap(({ subnetIds, use }) => subnetIds.map((subnetId) => ({ subnetId, use })))
    .filter(({ subnetId }) => !liveIds.some((id) => sameText(id, subnetId)));
}

const poolSubnet: Rule<ChangeContext> = {
  id: 'azure/pool-subnet',
  description: "The subnet of a pool's nodes has to exist, and cannot be delegated.",
  evidence: 'documented',
  reference: REFERENCES.aksNetworks,
  *check(context) {
    const changed = [...context.after.changes.values()];
    if (!changed.some((resource) => resource?.type === AZURE_TYPES.cluster || resource?.type === AZURE_TYPES.scaleSet))
      return;
    const livePools = new Map(azurePools(context.before).map((pool) => [keyOf(pool.id), pool]));
    for (const pool of azurePools(context.after)) {
      const placements = newPlacements(pool, livePools.get(keyOf(pool.id)));
      const [refusal] = placements.flatMap(({ subnetId, use }) => subnetRefusal(context, subnetId, use) ?? []);
      const operation = context.change.operations.findLastIndex(({ id }) => id !== '' && isWithin(pool.id, id));
      const message = `The ${pool.kind} ${pool.name} cannot be placed.`;
      if (refusal) yield refusedBy({ effect: 'reject', resource: pool.id, operation, summary: '', message }, refusal);
    }
  },
};

export const wholeChangeRules: readonly Rule<ChangeContext>[] = [parallelWrites, targetNotRead, poolSubnet];
