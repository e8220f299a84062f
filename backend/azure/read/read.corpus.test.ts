import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { CONTOSO } from '../../../e2e/azure-stand-in/contoso';
import { ok } from '../../../e2e/azure-stand-in/http';
import { azure, connect, sourceOf, useStandIn } from '../testing/stand-in';

useStandIn();

it.each([
  ['rest-vnet-list-subscription.json', 'virtualNetworks'],
  ['rest-vnet-list-service-association-links.json', 'virtualNetworks'],
  ['rest-vnet-list-peerings-appgateway.json', 'virtualNetworks'],
  ['rest-nsg-list.json', 'networkSecurityGroups'],
  ['rest-route-table-list.json', 'routeTables'],
  ['rest-aks-cluster-list.json', 'managedClusters'],
])("Azure's own reply in %s passes through the SDK unchanged", async (file, type) => {
  const { value } = JSON.parse(readFileSync(`../shared/corpus/azure-state/${file}`, 'utf8'));
  azure.faults.add({ match: new RegExp(`/${type}\\?`), reply: ok({ value }) });

  const snapshot = await sourceOf(await connect(), { subscriptions: [CONTOSO.subscriptions.shop] }).read({});

  expect(value.length).toBeGreaterThan(0);
  for (const body of value) expect(snapshot.get(body.id).body).toEqual(body);
});
