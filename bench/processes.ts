import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export interface Cost {
  readonly milliseconds: number;
  readonly megabytes: number;
}

const REPORT_MEMORY = join(import.meta.dirname, 'report-memory.cjs');

export function median(values: readonly number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1] ?? Number.NaN;
}

function run(args: readonly string[]): { milliseconds: number; stderr: string } {
  // Extra certificates more than double Node's start, and would flatter the ratios.
  const { NODE_EXTRA_CA_CERTS: _certificates, ...env } = process.env;
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0 && status !== 2) throw new Error(`node ${args.join(' ')} exited with ${status}: ${stderr}`);
  return { milliseconds: performance.now() - start, stderr };
}

/** The median wall time and the peak memory of Node processes. They take turns, so that load falls on all alike. */
export function measureProcesses<Name extends string>(
  commands: Readonly<Record<Name, readonly string[]>>,
  rounds: number,
): Record<Name, Cost> {
  const entries = Object.entries<readonly string[]>(commands);
  const peaks = entries.map(
    ([, args]) =>
      Number(
        run(['--require', REPORT_MEMORY, ...args])
          .stderr.split('\n')
          .at(-1),
      ) / 1024,
  );
  const times = Array.from({ length: rounds }, () => entries.map(([, args]) => run(args).milliseconds));
  const costs = entries.map(([name], index) => [
    name,
    { milliseconds: median(times.map((round) => round[index] ?? 0)), megabytes: peaks[index] },
  ]);
  return Object.fromEntries(costs);
}
