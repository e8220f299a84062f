import { parseArmId } from '../azure/ids';
import type { Change, Operation } from '../model/change';
import { isLoss, type Observation } from '../model/finding';
import type { Outcome } from '../model/platform';
import type { Snapshot } from '../model/snapshot';
import type { SceneStep } from '../model/topology';
import { PLATFORMS } from './platforms';
import { namesResource, type Policy } from './policy';

export interface Step {
  readonly status: SceneStep['status'];
  readonly outcome: Outcome;
  /** The state after it. */
  readonly state: Snapshot;
}

/** What an operation that may not run would lose or have refused is not known. */
function inDoubt(observation: Observation, { maybe }: Operation): Observation {
  if (!maybe || observation.warning || !(isLoss(observation) || observation.refused)) return observation;
  const message = `Whether this happens is not known: ${maybe.reason}. If it does: ${observation.message}`;
  return {
    ...observation,
    effect: 'unknown',
    refused: false,
    errorCode: undefined,
    summary: `if it runs: ${observation.summary}`,
    message,
  };
}

export function observationsOf(change: Change, steps: readonly Step[]): Observation[] {
  return change.operations.flatMap((operation, step) =>
    [...(operation.observations ?? []), ...(steps[step]?.outcome.observations ?? [])].map((observation) =>
      inDoubt({ operation: step, ...observation }, operation),
    ),
  );
}

/** Applies each operation in order, but for those that are refused or wait for one that is. */
export function runOperations(
  change: Change,
  initial: Snapshot,
  policy: Policy,
  refused: ReadonlySet<number> = new Set(),
): Step[] {
  const steps: Step[] = [];
  let state = initial;
  for (const [step, operation] of change.operations.entries()) {
    const isHeldBack = operation.waitsFor.some((earlier) => steps[earlier] && steps[earlier].status !== 'applied');
    if (refused.has(step) || isHeldBack) {
      steps.push({ status: isHeldBack ? 'skipped' : 'refused', outcome: {}, state });
      continue;
    }
    const rootId = parseArmId(operation.id)?.rootId ?? operation.id;
    const isSaidToBeNew = policy.assumeNew?.some(
      (name) => namesResource(name, operation.id) || namesResource(name, rootId),
    );
    const assumeNew = operation.assumeNew === true || isSaidToBeNew === true;
    const outcome = PLATFORMS[operation.platform].apply(operation, { change, initial, state, assumeNew });
    state = state.with(outcome.written ?? [], outcome.removedIds);
    steps.push({ status: 'applied', outcome, state });
  }
  return steps;
}
