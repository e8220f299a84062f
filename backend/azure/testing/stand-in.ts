import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, vi } from 'vitest';
import { AzureStandIn } from '../../../e2e/azure-stand-in';
import { visitSignInPage } from '../../../e2e/azure-stand-in/browser';
import { seedContoso } from '../../../e2e/azure-stand-in/contoso';
import { IDENTITY } from '../../../e2e/azure-stand-in/identity';
import { AzureConnection } from '../connection';
import { findScopes } from '../directory';

export let azure: AzureStandIn;

/** Gives each test a fresh stand-in that holds Contoso, and fails any test in which a write reached it. */
export function useStandIn() {
  beforeEach(async () => {
    for (const name of ['HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY', 'npm_config_proxy', 'npm_config_https_proxy']) {
      vi.stubEnv(name, '');
      vi.stubEnv(name.toLowerCase(), '');
    }
    azure = await AzureStandIn.start();
    seedContoso(azure.estate);
  });
  afterEach(async () => {
    vi.unstubAllEnvs();
    await azure.close();
    expect(azure.writes).toEqual([]);
  });
}

export function servicePrincipal(proof = { kind: 'secret', secret: IDENTITY.secret }) {
  return { method: 'service-principal', tenant: IDENTITY.tenant, clientId: IDENTITY.clientId, proof };
}

export function visit(url) {
  return visitSignInPage(azure, url);
}

export function connect(method = servicePrincipal(), options = {}) {
  return AzureConnection.open(method, {
    cloud: { label: 'Stand-in', arm: azure.url, login: azure.url },
    authorities: [readFileSync(azure.certificateFile, 'utf8')],
    prompts: { openBrowser: visit, showDeviceCode: () => Object.assign(azure.login, { deviceCodeEntered: true }) },
    firstRetryMs: 1,
    ...options,
  });
}

export function sourceOf(connection, { subscriptions = [], group, resourceGraph } = {}) {
  return connection.source({
    label: 'Stand-in',
    scopes: (channel) => findScopes(channel, subscriptions, group),
    resourceGraph,
  });
}

export function problemsOf(snapshot) {
  return snapshot.coverage.filter(({ problem }) => problem);
}

export function requestsFor(pattern) {
  return azure.requests.filter(({ path }) => pattern.test(path));
}

export function expectNoSecretIn(output) {
  for (const secret of [IDENTITY.secret, IDENTITY.federatedToken, ...azure.login.issued]) {
    expect(output).not.toContain(secret);
  }
}
