import { type Finding, isLoss } from '../model/finding';
import type { Verdict } from '../model/preview';

export const EXIT_CODES: Readonly<Record<Verdict, number>> = { safe: 0, destructive: 2, blocked: 2, unknown: 3 };

const WORST_FIRST: readonly Verdict[] = ['blocked', 'destructive', 'unknown', 'safe'];

/** What one finding alone would make the verdict. */
export function verdictOfFinding(finding: Finding, strict = false): Verdict {
  if (finding.refused || finding.effect === 'ignored') return 'blocked';
  if (finding.allowed) return 'safe';
  if (isLoss(finding) || (strict && finding.disruptive)) return 'destructive';
  return finding.effect === 'unknown' ? 'unknown' : 'safe';
}

export function verdictOf(findings: readonly Finding[], strict = false): Verdict {
  const verdicts = new Set(findings.map((finding) => verdictOfFinding(finding, strict)));
  return WORST_FIRST.find((verdict) => verdicts.has(verdict)) ?? 'safe';
}

/** Lower is worse. */
export function severityOf(
  finding: Pick<Finding, 'effect'> & Partial<Pick<Finding, 'refused' | 'disruptive'>>,
): number {
  const tests = [
    finding.refused && isLoss(finding),
    finding.refused,
    finding.effect === 'ignored',
    finding.effect === 'recreate',
    isLoss(finding),
    finding.effect === 'unknown',
    finding.disruptive,
    finding.effect !== 'noise',
    true,
  ];
  return tests.findIndex(Boolean);
}
