import { withCompleteMode } from '../azure/complete-mode';
import { impactOf } from '../incident/impact';
import type { Change, ChangeInput } from '../model/change';
import type { Finding, Observation } from '../model/finding';
import type { Preview, Warning } from '../model/preview';
import { keyOf } from '../model/resource';
import type { Snapshot } from '../model/snapshot';
import { consolidate } from './consolidate';
import { sourceOf, toFinding } from './findings';
import { headlineOf } from './headline';
import { loadChange } from './load-change';
import { PLATFORMS } from './platforms';
import { applyAllowances, type Policy } from './policy';
import { reviewCapacity } from './review-capacity';
import { attemptAll, landWithout, observationsOf, type Step } from './run-operations';
import { severityOf, verdictOf } from './verdict';

export interface Simulation {
  /** The change as its adapter read it, to simulate again under another policy. */
  readonly loaded: Change;
  /** The same, with the deletions that complete mode implies. */
  readonly change: Change;
  readonly policy: Policy;
  readonly preview: Preview;
  readonly before: Snapshot;
  /** The state if every operation succeeded. */
  readonly attempted: Snapshot;
  /** The state that really results: in a blocked change, the half-applied network. */
  readonly after: Snapshot;
  /** What really becomes of each operation. */
  readonly steps: readonly Step[];
  /** What lies behind each finding, by its id. */
  readonly observations: ReadonlyMap<string, readonly Observation[]>;
}

function unexaminedOf(
  change: Change,
  steps: readonly Step[],
  observations: readonly Observation[],
): Pick<Preview, 'unexamined' | 'unexaminedDeletions'> {
  const reported = new Set(observations.filter(({ warning }) => !warning).map(({ resource }) => keyOf(resource)));
  const passedOver = change.operations
    .filter(({ id }, step) => steps[step]?.outcome.unexamined && !reported.has(keyOf(id)))
    .map(({ id, type, address, provisionalId, action }) => ({
      id: (provisionalId && address) || id || address || type,
      deleted: action !== 'write',
    }));
  const all = [...passedOver, ...(change.unexamined ?? [])];
  const idsOf = (entries: typeof all): string[] => [...new Set(entries.map(({ id }) => id))];
  return { unexamined: idsOf(all), unexaminedDeletions: idsOf(all.filter(({ deleted }) => deleted)) };
}

function warningsOf(
  change: Change,
  observations: readonly Observation[],
  unusedAllowances: readonly string[],
): Warning[] {
  return [
    ...observations
      .filter(({ warning }) => warning)
      .map((observation) => ({
        rule: observation.rule,
        resource: observation.resource,
        message: observation.message,
        source: sourceOf(observation, change),
      })),
    ...unusedAllowances.map((entry) => ({
      rule: 'allow/unused',
      resource: entry,
      message: `${entry} is allowed, but this change does not remove it.`,
      source: null,
    })),
  ];
}

/** What is left out of one write and written by another is not "kept". */
function keptOf(change: Change, steps: readonly Step[], findings: readonly Finding[]): Preview['kept'] {
  const mentioned = new Set([...change.operations.map(({ id }) => id), ...findings.map(({ node }) => node)].map(keyOf));
  const kept = steps
    .flatMap(({ outcome }) => outcome.kept ?? [])
    .filter(({ resource }) => !mentioned.has(keyOf(resource)));
  return [...new Map(kept.map((entry) => [keyOf(entry.resource), entry])).values()];
}

/** All that the rules and the adapter observe, as if no operation were refused. */
function observeAll(change: Change, before: Snapshot, steps: readonly Step[]): Observation[] {
  const context = { change, before, after: steps.at(-1)?.state ?? before };
  const observations = [
    ...observationsOf(change, steps),
    ...Object.values(PLATFORMS).flatMap((platform) => platform.review(context)),
  ];
  const unexaminedIds = change.operations.filter((_, step) => steps[step]?.outcome.unexamined).map(({ id }) => id);
  // A pool that is already refused or in doubt needs no second finding to say that its fit is not known.
  const troubledIds = observations
    .filter(({ refused, effect }) => refused || effect === 'unknown')
    .map(({ resource }) => resource);
  observations.push(...reviewCapacity(context, [...unexaminedIds, ...troubledIds]));
  if (!change.review) return observations;
  const findings = consolidate(observations.filter(({ warning }) => !warning)).map((entry) =>
    toFinding(entry, { change, before }),
  );
  return [...observations, ...change.review({ ...context, findings })];
}

/** The operations that the platform stops. */
function refusedStepsOf(observations: readonly Observation[]): Set<number> {
  const refusals = observations.filter(({ refused, effect, warning }) => (refused || effect === 'reject') && !warning);
  return new Set(refusals.flatMap(({ operation }) => operation ?? []));
}

function withLanding(finding: Finding, steps: readonly Step[]): Finding {
  const isApplied = finding.step === undefined || steps[finding.step]?.status === 'applied';
  return { ...finding, lands: isApplied && !finding.refused };
}

/** What is allowed comes last, unless it is refused all the same. */
function worstFirst(left: Finding, right: Finding): number {
  const isExcused = ({ allowed, refused }: Finding): boolean => allowed && !refused;
  return Number(isExcused(left)) - Number(isExcused(right)) || severityOf(left) - severityOf(right);
}

export function simulate(given: Change, state: Snapshot, policy: Policy = {}): Simulation {
  const before = given.baseline ?? state;
  const change = withCompleteMode(given, before);
  const run = { change, initial: before, policy };
  const attemptedSteps = attemptAll(run);
  const attempted = attemptedSteps.at(-1)?.state ?? before;
  const observations = observeAll(change, before, attemptedSteps);
  const consolidated = consolidate(observations.filter(({ warning }) => !warning));

  const refusedSteps = refusedStepsOf(observations);
  const steps = refusedSteps.size > 0 ? landWithout(refusedSteps, run, attemptedSteps) : attemptedSteps;

  const allowances = applyAllowances(
    consolidated.map((entry) => toFinding(entry, { change, before })),
    policy.allow ?? [],
  );
  const verdict = verdictOf(allowances.findings, policy.strict);
  const findings = allowances.findings
    .map((finding) => ({ ...finding, impact: impactOf(finding, before, attempted) }))
    .map((finding) => (verdict === 'blocked' ? withLanding(finding, steps) : finding))
    .sort(worstFirst);

  const preview: Preview = {
    schemaVersion: 1,
    verdict,
    ...headlineOf(verdict, findings, change.format),
    findings,
    warnings: warningsOf(change, observations, allowances.unused),
    ...unexaminedOf(change, attemptedSteps, observations),
    kept: keptOf(change, attemptedSteps, findings),
    unread: before.coverage.filter(({ problem }) => problem),
    change: { format: change.format, files: change.files.map(({ path }) => path), target: change.target ?? {} },
    state: { sources: before.sources, readAt: before.readAt ?? null },
  };
  const after = steps.at(-1)?.state ?? before;
  return {
    loaded: given,
    change,
    policy,
    preview,
    before,
    attempted,
    after,
    steps,
    observations: new Map(consolidated.map(({ id, all }) => [id, all])),
  };
}

/** Reads a change and simulates it against the input's state. */
export async function previewChange(input: ChangeInput, policy: Policy = {}): Promise<Simulation> {
  return simulate(await loadChange(input), input.state, policy);
}
