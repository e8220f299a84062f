import { createPrivateKey } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { generate } from 'selfsigned';
import { describe, expect, it, vi } from 'vitest';
import { subscriptionId } from '../../../e2e/azure-stand-in/builders';
import { CONTOSO } from '../../../e2e/azure-stand-in/contoso';
import { IDENTITY } from '../../../e2e/azure-stand-in/identity';
import { installAz } from '../../../e2e/azure-stand-in/install-az';
import { loginError } from '../../../e2e/azure-stand-in/login';
import { InputError } from '../../../shared/model/input-error';
import { listSubscriptions, listTenants } from '../directory';
import {
  azure,
  connect,
  expectNoSecretIn,
  problemsOf,
  requestsFor,
  servicePrincipal,
  sourceOf,
  useStandIn,
} from '../testing/stand-in';
import { servicePrincipalFrom } from './methods';

useStandIn();

const browser = { method: 'browser', clientId: IDENTITY.clientId };
const deviceCode = { method: 'device-code', clientId: IDENTITY.clientId };
const app = { AZURE_TENANT_ID: IDENTITY.tenant, AZURE_CLIENT_ID: IDENTITY.clientId };
const certificate = await generate(undefined, { algorithm: 'sha256' });

function fileWith(name, content) {
  writeFileSync(join(azure.folder, name), content);
  return join(azure.folder, name);
}

async function az(error) {
  vi.stubEnv('PATH', await installAz(azure, error));
  return { method: 'az' };
}

function grants() {
  return requestsFor(/token$/).map(({ body }) => new URLSearchParams(body).get('grant_type'));
}

async function failureOf(attempt) {
  const error = await attempt.then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  expectNoSecretIn(inspect(error, { depth: 10 }));
  return error.message;
}

const METHODS = {
  'az login': () => az(),
  'the browser': () => browser,
  'a device code': () => deviceCode,
  'a client secret': () => servicePrincipalFrom({ ...app, AZURE_CLIENT_SECRET: IDENTITY.secret }),
  'a federated token': () =>
    servicePrincipalFrom({ ...app, AZURE_FEDERATED_TOKEN_FILE: fileWith('token', `${IDENTITY.federatedToken}\r\n`) }),
  'a certificate whose key has a password': () => {
    azure.login.clientCertificate = certificate.cert;
    const key = createPrivateKey(certificate.private).export({
      type: 'pkcs8',
      format: 'pem',
      cipher: 'aes-256-cbc',
      passphrase: 'pw',
    });
    const path = fileWith('app.pem', `${key}\n${certificate.cert}`);
    return servicePrincipalFrom({
      ...app,
      AZURE_CLIENT_CERTIFICATE_PATH: path,
      AZURE_CLIENT_CERTIFICATE_PASSWORD: 'pw',
    });
  },
};

it.each(Object.keys(METHODS))('signs in with %s, and renews once a token that expires half way', async (name) => {
  const connection = await connect(await METHODS[name]());
  const before = grants().length;
  azure.faults.add({ after: 3, times: 1, reply: () => void azure.login.expireAccessTokens() });

  const snapshot = await sourceOf(connection, { subscriptions: [CONTOSO.subscriptions.shop] }).read({});

  expect(snapshot.get(CONTOSO.shop)).toBeDefined();
  expect(problemsOf(snapshot)).toEqual([]);
  expect(grants().length - before).toBe(1);
  expectNoSecretIn(JSON.stringify(snapshot.data()));
});

it("asks the login service for nothing but its tenant's token", async () => {
  await connect();
  expect(azure.requests.map(({ path }) => path)).toEqual([`/${IDENTITY.tenant}/oauth2/v2.0/token`]);
});

it('reads the federated token again for each new access token', async () => {
  const connection = await connect(await METHODS['a federated token']());
  fileWith('token', 'rotated');
  azure.login.expireAccessTokens();
  expect(await failureOf(sourceOf(connection).read({}))).toMatch(/federated token was not accepted/);
  expect(requestsFor(/token$/).at(-1).body).toContain('client_assertion=rotated');
});

it.each(['az login', 'the browser', 'a client secret'])('moves to a second tenant with %s', async (name) => {
  const other = { id: '7e4a0c52-0000-4000-8000-00000000000b', name: 'Fabrikam', domain: 'fabrikam.example' };
  azure.login.tenants.push(other);
  azure.estate.setSubscription({ id: subscriptionId(1), name: 'fabrikam-prod', tenant: other.id });
  const connection = await connect(await METHODS[name]());

  expect((await connection.ask(listTenants)).map((tenant) => tenant.name)).toEqual(['Contoso (demo)', 'Fabrikam']);
  expect(await connection.inTenant(other.id).ask(listSubscriptions)).toEqual([
    { id: subscriptionId(1), name: 'fabrikam-prod' },
  ]);
  expect(await failureOf(sourceOf(connection, { subscriptions: [subscriptionId(1)] }).read({}))).toMatch(
    /another tenant/,
  );
});

describe('cancelling', () => {
  it('stops listening for the browser', async () => {
    const cancel = new AbortController();
    const prompts = { signal: cancel.signal, openBrowser: async () => cancel.abort() };
    expect(await failureOf(connect(browser, { prompts }))).toMatch(/declined/);
    expect(grants()).toEqual([]);
  });

  it('stops asking whether the device code was entered', async () => {
    const cancel = new AbortController();
    azure.faults.add({ match: /token/, reply: () => void cancel.abort() });
    const showDeviceCode = vi.fn();
    await failureOf(connect(deviceCode, { prompts: { signal: cancel.signal, showDeviceCode } }));
    expect(showDeviceCode).toHaveBeenCalledWith({ code: IDENTITY.userCode, url: `${azure.url}/devicelogin` });
    expect(grants()).toHaveLength(1);
  });
});

describe('a bad sign-in says what to do', () => {
  it.each([
    [
      'a wrong secret',
      servicePrincipal({ kind: 'secret', secret: 'wrong' }),
      /secret's value, not its id.*AADSTS7000215/,
    ],
    ['a wrong tenant', { ...servicePrincipal(), tenant: 'nowhere.example' }, /tenant was not found.*AADSTS90002/],
    ['a wrong client id', { ...browser, clientId: 'other' }, /no app with this client id/],
    ['a tenant that is a command', { method: 'az', tenant: 'a; b' }, /by its id, or by a domain/],
    [
      'a certificate with no key',
      servicePrincipal({ kind: 'certificate', pem: certificate.cert }),
      /and its private key/,
    ],
  ])('%s', async (_, method, message) => {
    await az();
    expect(await failureOf(connect(method))).toMatch(message);
  });

  it.each([
    ['browser', /POST .*token/],
    ['device-code', /POST .*token/],
    ['device-code', /devicecode/],
  ])('missing consent, by %s at %s', async (method, match) => {
    azure.faults.add({ match, reply: loginError('invalid_grant', 65001, `Not consented. ${IDENTITY.secret}`) });
    expect(await failureOf(connect({ method, clientId: IDENTITY.clientId }))).toMatch(
      /^Consent is missing.*AADSTS65001/,
    );
  });

  it('a login that expires during a read', async () => {
    const connection = await connect(browser);
    azure.login.expireAccessTokens();
    azure.login.revokeRefreshTokens();
    expect(await failureOf(sourceOf(connection).read({}))).toMatch(/expired\. Sign in again/);
  });

  it.each([
    ["Please run 'az login' to setup account.", /not signed in.*Run "az login"/],
    ['AADSTS700082: The refresh token has expired.\naz login --scope x', /has expired.*Run "az login"/],
  ])('az saying "%s", with no other method tried', async (error, message) => {
    expect(await failureOf(connect(await az(error)))).toMatch(message);
    expect(azure.requests).toEqual([]);
  });

  it('no az', async () => {
    vi.stubEnv('PATH', azure.folder);
    expect(await failureOf(connect({ method: 'az' }))).toMatch(/not on the PATH/);
  });

  it('no subscriptions', async () => {
    for (const one of azure.estate.subscriptions) azure.estate.setSubscription({ ...one, tenant: 'other' });
    expect(await failureOf(sourceOf(await connect()).read({}))).toMatch(/sees no subscription/);
  });

  it('no network', async () => {
    azure.faults.add({ match: /./, reply: 'reset' });
    expect(await failureOf(connect())).toMatch(/^Could not reach localhost.*HTTPS_PROXY/);
  });

  it('half a service principal in the environment', async () => {
    const attempt = servicePrincipalFrom({ AZURE_CLIENT_SECRET: IDENTITY.secret, AZURE_CLIENT_ID: 'a' });
    expect(await failureOf(attempt)).toMatch(/also set AZURE_TENANT_ID\.$/);
  });
});
