import { Command } from 'commander';
import { beforeEach, expect, it, vi } from 'vitest';
import { azure, expectNoSecretIn, requestsFor, useStandIn } from '../../backend/azure/testing/stand-in';
import { CONTOSO } from '../../e2e/azure-stand-in/contoso';
import { IDENTITY } from '../../e2e/azure-stand-in/identity';
import { installAz } from '../../e2e/azure-stand-in/install-az';
import { addStateOptions } from '../options';
import { connectAzure } from './azure';

useStandIn();

beforeEach(async () => {
  for (const name of Object.keys(process.env)) if (name.startsWith('AZURE_')) vi.stubEnv(name, undefined);
  vi.stubEnv('PATH', await installAz(azure, "Please run 'az login' to setup account."));
});

function connectWith(env, ...args) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return connectAzure(
    addStateOptions(new Command())
      .parse(['--azure', ...args], { from: 'user' })
      .opts(),
  );
}

it('signs in from the environment, and reads only the given subscriptions', async () => {
  const { AZURE_ARM_ENDPOINT, SUBNETKEEPER_CA_FILE, ...env } = azure.environment;
  const { connectivity, data } = CONTOSO.subscriptions;
  const cloud = ['--arm-endpoint', AZURE_ARM_ENDPOINT, '--ca-file', SUBNETKEEPER_CA_FILE];
  const source = await connectWith(env, ...cloud, '--subscription', connectivity, '--subscription', data);
  const snapshot = await source.read({});
  expect([CONTOSO.hub, CONTOSO.data, CONTOSO.shop].map((id) => Boolean(snapshot.get(id)))).toEqual([true, true, false]);
});

it('uses az where the environment holds no credential, or where it is asked to', async () => {
  const ids = { AZURE_TENANT_ID: IDENTITY.tenant, AZURE_CLIENT_ID: IDENTITY.clientId };
  await expect(connectWith({ ...azure.cloudEnvironment, ...ids })).rejects.toThrow(
    `az login --tenant ${IDENTITY.tenant}`,
  );
  await expect(connectWith(azure.environment, '--sign-in', 'az')).rejects.toThrow(/not signed in/);
  expect(azure.requests).toEqual([]);
});

it('does not fall back to az when the service principal is refused', async () => {
  await installAz(azure);
  await expect(connectWith({ ...azure.environment, AZURE_CLIENT_SECRET: 'wrong' })).rejects.toThrow(/secret is wrong/);
  expect(requestsFor(/token$/)).toHaveLength(1);
});

it('prints the device code on standard error, and nothing secret', async () => {
  const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  azure.login.deviceCodeEntered = true;
  await connectWith(azure.cloudEnvironment, '--sign-in', 'device-code', '--client-id', IDENTITY.clientId);
  const output = written.mock.calls.join('');
  written.mockRestore();
  expect(output).toContain(`open ${azure.url}/devicelogin and enter the code ${IDENTITY.userCode}`);
  expectNoSecretIn(output);
});

it('asks for a client id of the user’s own', async () => {
  await expect(connectWith(azure.cloudEnvironment, '--sign-in', 'browser')).rejects.toThrow(/needs --client-id/);
});
