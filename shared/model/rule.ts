import type { Claim, Evidence, Observation } from './finding';

/** What `docs/rules.md` says of a rule. */
export interface RuleInfo {
  /** Stable, since pipelines filter on it: `azure/subnet-omitted`. */
  readonly id: string;
  /** The behaviour, in one or two plain sentences. */
  readonly description: string;
  readonly evidence: Evidence;
  /** An https link to the evidence. */
  readonly reference: string;
}

/** One behaviour of a platform, as a pure function. */
export interface Rule<Input> extends RuleInfo {
  check(input: Input): Iterable<Claim>;
}

export function observe(rule: RuleInfo, claim: Claim): Observation {
  return { ...claim, rule: rule.id, evidence: claim.evidence ?? rule.evidence, reference: rule.reference };
}

export function runRules<Input>(rules: readonly Rule<Input>[], input: Input): Observation[] {
  const observations: Observation[] = [];
  for (const rule of rules) for (const claim of rule.check(input)) observations.push(observe(rule, claim));
  return observations;
}
