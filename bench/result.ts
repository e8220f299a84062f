/** One ratio, measured within one run. Each benchmark's default export gives a list of them. */
export interface Result {
  readonly work: string;
  readonly ratio: number;
  readonly target: string;
  readonly met: boolean;
  readonly method: string;
}

export function atLeast(least: number, work: string, ratio: number, method: string): Result {
  return { work, ratio, target: `at least ${least}`, met: ratio >= least, method };
}

export function atMost(most: number, work: string, ratio: number, method: string): Result {
  return { work, ratio, target: `at most ${most}`, met: ratio <= most, method };
}
