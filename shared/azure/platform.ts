import type { Operation } from '../model/change';
import { isLoss, type Observation } from '../model/finding';
import type { Outcome, Platform, StepContext } from '../model/platform';
import { runRules } from '../model/rule';
import { sameText } from '../model/value';
import { findBody } from './children';
import { AZURE_TYPES, parseArmId } from './ids';
import { childListOf, rootKindOf } from './kinds';
import { azurePools } from './pools';
import { locked, notRead, stack, unresolved } from './rules/preconditions';
import { wholeChangeRules } from './rules/whole-change';
import { simulateOperation } from './simulate-operation';
import { azureAppliances, azureNetworks, azureSubnet } from './topology';

/** A load balancer, a scale set or a cluster that was not read leaves the verdict alone. */
function isUnseen(operation: Operation, { state, assumeNew }: StepContext, rootId: string, rootType: string): boolean {
  const root = state.get(rootId);
  if (assumeNew || (root && !root.known)) return false;
  if (root?.known === 'parts')
    return childListOf(operation.type) ? !findBody(state, operation.id) : !operation.keepsUnlisted;
  return root !== undefined || !state.covers(rootId, rootType);
}

/** A parent that was read only in part may lose more, but what the children that were read lose is certain. */
function lossesOfChildren({ observations = [] }: Outcome, rootId: string): Observation[] {
  return observations.filter((observation) => isLoss(observation) && !sameText(observation.resource, rootId));
}

function apply(operation: Operation, context: StepContext): Outcome {
  const attempt = { operation, context };
  if (operation.unresolved || operation.type === AZURE_TYPES.stack) {
    const observations = runRules([unresolved, stack], attempt);
    return { observations, unexamined: observations.length === 0 };
  }
  const kind = rootKindOf(operation.type);
  const rootId = parseArmId(operation.id)?.rootId;
  const removedIds = operation.action === 'delete' ? [operation.id] : [];
  if (!kind || !rootId) return { unexamined: true, removedIds };

  const unseen = isUnseen(operation, context, rootId, kind.typeName.toLowerCase());
  if (operation.onlyIfNotExists && (unseen || findBody(context.state, operation.id))) return { unexamined: unseen };
  const obstacles = runRules([notRead], attempt);
  const outcome = simulateOperation(operation, context, kind, rootId);
  if (obstacles.length > 0 && operation.action === 'write')
    return { observations: [...obstacles, ...lossesOfChildren(outcome, rootId)] };
  // What it writes still counts towards the capacity of a subnet.
  if (unseen && operation.action === 'write' && !kind.listCommand)
    return { written: outcome.written, unexamined: true };
  const observations = [...(outcome.observations ?? []), ...runRules([locked], attempt)];
  return {
    ...outcome,
    observations: observations.length > 0 ? observations : obstacles,
    unexamined: unseen && observations.length === 0,
  };
}

export const azurePlatform: Platform = {
  apply,
  review: (context) => runRules(wholeChangeRules, context),
  networks: azureNetworks,
  subnet: azureSubnet,
  pools: azurePools,
  appliances: azureAppliances,
};
