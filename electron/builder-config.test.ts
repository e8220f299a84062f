import { relative } from 'node:path';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { expect, it } from 'vitest';
import { INSTALLED } from '../backend/api/installed';
import manifest from '../package.json';

const config = await getConfig(process.cwd(), 'electron-builder.yml', null);
const noLog = { isEnabled: false };

it("meets electron-builder's schema", async () => {
  await expect(validateConfiguration(config, noLog)).resolves.toBeUndefined();
  await expect(validateConfiguration({ ...config, electronFuses: { runAsNod: false } }, noLog)).rejects.toThrow();
});

it('sets the fuses', () => {
  expect(config.electronFuses).toMatchObject({
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    enableCookieEncryption: true,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
  });
});

it('packs every part that the app loads', () => {
  const packed = config.files.flatMap((entry) => entry.filter ?? entry).map((pattern) => pattern.replace('/**', ''));
  const loaded = [manifest.main, ...Object.values(INSTALLED)].map((path) => relative('.', path).replaceAll('\\', '/'));
  expect(loaded.filter((path) => !packed.some((folder) => path.startsWith(folder)))).toEqual([]);
});
