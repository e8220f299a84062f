/** Runs the CLI's bundle on an example, and keeps the bytecode of all that this compiled. The build calls it. */
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { codeCacheOf, runBundle } from '../cli/compiled-program';

const bundle = resolve('dist/cli/program.cjs');
process.chdir('examples/scale-cluster');
process.argv = [process.execPath, bundle, 'preview', 'scale-up.json', '--state', 'state', '--resource-group', 'rg-k8s'];

const script = runBundle(bundle);
process.on('exit', () => {
  writeFileSync(codeCacheOf(bundle), script.createCachedData());
  // What the preview makes of the example is for the tests to judge.
  process.exitCode = 0;
});
