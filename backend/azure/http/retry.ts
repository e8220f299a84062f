import type { PipelineResponse } from '@azure/core-rest-pipeline';
import { NetworkFailure } from './wire';

const PASSING_STATUSES = [408, 500, 502, 503, 504];
const MOST_RETRIES = 3;
const MOST_RETRIES_WHEN_THROTTLED = 8;
const LONGEST_WAIT_MS = 120_000;

/** Resource Graph says when its quota returns as hh:mm:ss. */
function askedWaitMs({ headers, status }: PipelineResponse): number | undefined {
  const asked =
    headers.get('retry-after') ?? (status === 429 ? headers.get('x-ms-user-quota-resets-after') : undefined);
  if (!asked || !/^[\d:]+$/.test(asked)) return undefined;
  return asked.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1000;
}

/** How long to wait before trying again, or undefined if that is of no use. */
export function retryWaitMs(
  outcome: PipelineResponse | NetworkFailure,
  retries: number,
  firstWaitMs: number,
): number | undefined {
  const backOff = firstWaitMs * 2 ** retries * (1 + Math.random() / 2);
  if (outcome instanceof NetworkFailure) return outcome.mayPass && retries < MOST_RETRIES ? backOff : undefined;
  const throttled = outcome.status === 429;
  if (!throttled && !PASSING_STATUSES.includes(outcome.status)) return undefined;
  const wait = askedWaitMs(outcome) ?? backOff;
  const mostRetries = throttled ? MOST_RETRIES_WHEN_THROTTLED : MOST_RETRIES;
  return retries < mostRetries && wait <= LONGEST_WAIT_MS ? wait : undefined;
}
