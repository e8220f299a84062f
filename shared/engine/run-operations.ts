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

export interface Run {
  readonly change: Change;
  readonly initial: Snapshot;
  readonly policy: Policy;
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

function outcomeOf(operation: Operation, { change, initial, policy }: Run, state: Snapshot): Outcome {
  const isSaidToBeNew = policy.assumeNew?.some(
    (name) => namesResource(name, operation.id) || namesResource(name, parseArmId(operation.id)?.rootId ?? ''),
  );
  const assumeNew = operation.assumeNew === true || isSaidToBeNew === true;
  return PLATFORMS[operation.platform].apply(operation, { change, initial, state, assumeNew });
}

function applied(outcome: Outcome, state: Snapshot): Step {
  return { status: 'applied', outcome, state: state.with(outcome.written ?? [], outcome.removedIds) };
}

/** Applies each operation in order, as if none were refused. */
export function attemptAll(run: Run): Step[] {
  const steps: Step[] = [];
  for (const operation of run.change.operations) {
    const state = steps.at(-1)?.state ?? run.initial;
    steps.push(applied(outcomeOf(operation, run, state), state));
  }
  return steps;
}

/** An operation that finds what it alters as it was in the attempt does the same again. */
function holdsStill({ written = [], removedIds = [] }: Outcome, attemptedOn: Snapshot, state: Snapshot): boolean {
  const ids = [...written.map(({ id }) => id), ...removedIds];
  return ids.length > 0 && ids.every((id) => attemptedOn.get(id) === state.get(id));
}

/** What really happens: the same, without the operations that are refused or wait for one that is. */
export function landWithout(refused: ReadonlySet<number>, run: Run, attempted: readonly Step[]): Step[] {
  const steps: Step[] = [];
  for (const [step, operation] of run.change.operations.entries()) {
    const state = steps.at(-1)?.state ?? run.initial;
    const isHeldBack = operation.waitsFor.some((earlier) => steps[earlier] && steps[earlier].status !== 'applied');
    if (refused.has(step) || isHeldBack) {
      steps.push({ status: isHeldBack ? 'skipped' : 'refused', outcome: {}, state });
      continue;
    }
    const earlier = attempted[step]?.outcome ?? {};
    const isSame = holdsStill(earlier, attempted[step - 1]?.state ?? run.initial, state);
    steps.push(applied(isSame ? earlier : outcomeOf(operation, run, state), state));
  }
  return steps;
}
