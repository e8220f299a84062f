/** One ratio, measured within one run. Each benchmark's default export gives a list of them. */
export interface Result {
  readonly work: string;
  readonly ratio: number;
  readonly target: string;
  readonly met: boolean;
  readonly method: string;
}
