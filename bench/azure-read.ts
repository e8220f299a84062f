// Reads 100 subscriptions of 20 VNets from the stand-in, against the SDKs' lists called one after another.
import assert from 'node:assert/strict';
import { ComputeManagementClient } from '@azure/arm-compute';
import { ContainerServiceClient } from '@azure/arm-containerservice';
import { NetworkManagementClient } from '@azure/arm-network';
import { AzureConnection } from '../backend/azure/connection';
import { findScopes } from '../backend/azure/directory';
import { authoritiesFrom } from '../backend/azure/http/wire';
import { servicePrincipalFrom } from '../backend/azure/sign-in/methods';
import { AzureStandIn } from '../e2e/azure-stand-in';
import { largeEstate } from '../e2e/azure-stand-in/builders';

const SUBSCRIPTIONS = 100;
const VNETS_EACH = 20;
const LATENCY_MS = 50;
const LEAST_RATIO = 10;

// Everything stays on loopback.
process.env.NO_PROXY = process.env.no_proxy = 'localhost';
const azure = await AzureStandIn.start({ latencyMs: LATENCY_MS });
const estate = largeEstate(SUBSCRIPTIONS, VNETS_EACH);
azure.estate.seed(estate);
const authorities = await authoritiesFrom(azure.environment);
const connection = await AzureConnection.open(await servicePrincipalFrom(azure.environment), {
  cloud: { label: 'Stand-in', arm: azure.url, login: azure.url },
  authorities,
  prompts: { openBrowser: async () => {}, showDeviceCode: () => {} },
});

async function readWithSubnetkeeper(): Promise<number> {
  const source = connection.source({ label: 'Stand-in', scopes: (channel) => findScopes(channel, []) });
  return (await source.read({})).all().length;
}

async function readListByList(): Promise<number> {
  const token = await connection.account.token(connection.tenant, false);
  const credential = { getToken: async () => token };
  const options = { endpoint: azure.url, tlsOptions: { ca: authorities } };
  let found = 0;
  for (const { id } of azure.estate.subscriptions) {
    const network = new NetworkManagementClient(credential, id, options);
    const lists = [
      network.virtualNetworks.listAll(),
      network.networkSecurityGroups.listAll(),
      network.routeTables.listAll(),
      network.natGateways.listAll(),
      network.loadBalancers.listAll(),
      new ComputeManagementClient(credential, id, options).virtualMachineScaleSets.listAll(),
      new ContainerServiceClient(credential, id, options).managedClusters.list(),
    ];
    for (const list of lists) for await (const _ of list) found += 1;
  }
  return found;
}

async function measure(name: string, read: () => Promise<number>): Promise<number> {
  const [start, requestsBefore] = [performance.now(), azure.requests.length];
  assert.equal(await read(), estate.length, `${name} must find every resource`);
  const seconds = (performance.now() - start) / 1000;
  console.log(`${name}: ${seconds.toFixed(2)} s, ${azure.requests.length - requestsBefore} requests`);
  return seconds;
}

try {
  console.log(`${SUBSCRIPTIONS} subscriptions of ${VNETS_EACH} VNets, ${LATENCY_MS} ms a reply`);
  const ours = await measure('Subnetkeeper', readWithSubnetkeeper);
  const ratio = (await measure("The SDKs' lists, one after another", readListByList)) / ours;
  console.log(`${ratio.toFixed(1)} times faster (at least ${LEAST_RATIO} is required)`);
  if (ratio < LEAST_RATIO) process.exitCode = 1;
} finally {
  await azure.close();
}
