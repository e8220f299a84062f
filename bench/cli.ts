import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Cost, measureProcesses } from './processes';
import { atMost, type Result } from './result';

const CLI = 'dist/cli/main.js';
const ROUNDS = 9;

function writeEstate(folder: string, vnets: number): { preview: string[]; parse: string[] } {
  execFileSync(process.execPath, ['../shared/tools/estate.mjs', folder, String(vnets)]);
  const state = join(folder, 'state.json');
  return {
    preview: [CLI, 'preview', join(folder, 'template.json'), '--state', state, '--resource-group', 'rg-net-0'],
    parse: ['-e', 'JSON.parse(fs.readFileSync(process.argv[1], "utf8"))', state],
  };
}

function compared(measured: Cost, base: Cost): string {
  const describe = ({ milliseconds, megabytes }: Cost): string =>
    `${milliseconds.toFixed(0)} ms and ${megabytes.toFixed(0)} MB`;
  return `${describe(measured)} against ${describe(base)}; medians of ${ROUNDS} whole processes, taking turns`;
}

export default async function benchmarkCli(): Promise<Result[]> {
  const folder = mkdtempSync(join(tmpdir(), 'subnetkeeper-bench-'));
  try {
    const [medium, large] = [writeEstate(join(folder, 'medium'), 1000), writeEstate(join(folder, 'large'), 10_000)];
    const example = 'examples/scale-cluster';
    const small = [
      CLI,
      'preview',
      `${example}/scale-up.json`,
      '--state',
      `${example}/state`,
      '--resource-group',
      'rg-k8s',
    ];
    const costs = measureProcesses(
      { parse: medium.parse, medium: medium.preview, large: large.preview, bare: ['-e', '0'], small },
      ROUNDS,
    );
    const scaled = compared(costs.large, costs.medium);
    return [
      atMost(
        3,
        'CLI preview, 200 VNets against 1,000, over parsing the state',
        costs.medium.milliseconds / costs.parse.milliseconds,
        compared(costs.medium, costs.parse),
      ),
      atMost(
        12,
        'The same against 10,000, over 1,000: time',
        costs.large.milliseconds / costs.medium.milliseconds,
        scaled,
      ),
      atMost(
        12,
        'The same against 10,000, over 1,000: peak memory',
        costs.large.megabytes / costs.medium.megabytes,
        scaled,
      ),
      atMost(
        3,
        'CLI preview of a small template, over `node -e 0`',
        costs.small.milliseconds / costs.bare.milliseconds,
        compared(costs.small, costs.bare),
      ),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
