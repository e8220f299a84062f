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
import { atLeast, type Result } from './result';

const SUBSCRIPTIONS = 100;
const VNETS_EACH = 20;
const LATENCY_MS = 50;
const LEAST_RATIO = 10;

async function connect(azure: AzureStandIn, authorities: string[] | undefined): Promise<AzureConnection> {
  return AzureConnection.open(await servicePrincipalFrom(azure.environment), {
    cloud: { label: 'Stand-in', arm: azure.url, login: azure.url },
    authorities,
    prompts: { openBrowser: async () => {}, showDeviceCode: () => {} },
  });
}

async function readWithSubnetkeeper(connection: AzureConnection): Promise<number> {
  const source = connection.source({ label: 'Stand-in', scopes: (channel) => findScopes(channel, []) });
  return (await source.read({})).all().length;
}

async function readListByList(
  azure: AzureStandIn,
  connection: AzureConnection,
  authorities: string[] | undefined,
): Promise<number> {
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

async function secondsToRead(expected: number, read: () => Promise<number>): Promise<number> {
  const start = performance.now();
  assert.equal(await read(), expected, 'Each way of reading must find every resource.');
  return (performance.now() - start) / 1000;
}

export default async function benchmarkAzureRead(): Promise<Result[]> {
  // Everything stays on loopback.
  process.env.NO_PROXY = process.env.no_proxy = 'localhost';
  const azure = await AzureStandIn.start({ latencyMs: LATENCY_MS });
  try {
    const estate = largeEstate(SUBSCRIPTIONS, VNETS_EACH);
    azure.estate.seed(estate);
    const authorities = await authoritiesFrom(azure.environment);
    const connection = await connect(azure, authorities);
    const ours = await secondsToRead(estate.length, () => readWithSubnetkeeper(connection));
    const lists = await secondsToRead(estate.length, () => readListByList(azure, connection, authorities));
    const work = `Reading ${SUBSCRIPTIONS} subscriptions of ${VNETS_EACH} VNets: times faster than the SDKs' lists, one after another`;
    const method = `${ours.toFixed(1)} s against ${lists.toFixed(1)} s; seven types, from the stand-in at ${LATENCY_MS} ms a reply`;
    return [atLeast(LEAST_RATIO, work, lists / ours, method)];
  } finally {
    await azure.close();
  }
}
