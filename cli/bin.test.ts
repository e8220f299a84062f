import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { azure, useStandIn } from '../backend/azure/testing/stand-in';
import { temporaryFolder } from '../backend/files/testing/temporary-folder';
import { CONTOSO } from '../e2e/azure-stand-in/contoso';

useStandIn();

it('loads the cloud SDKs from the built bundle, which requires them where the source imports them', async () => {
  const out = join(temporaryFolder(), 'live.json');
  const env = { ...azure.environment, NO_PROXY: 'localhost' };
  await promisify(execFile)(process.execPath, ['dist/cli/main.js', 'snapshot', '--azure', '--out', out], { env });
  expect(readFileSync(out, 'utf8')).toContain(CONTOSO.hub);
});
