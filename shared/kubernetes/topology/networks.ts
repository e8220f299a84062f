import { nameOf } from '../../model/resource';
import type { Snapshot } from '../../model/snapshot';
import type { Network, Subnet } from '../../model/topology';
import { textAt } from '../../model/value';
import { usableAddresses } from '../../net/cidr';
import { objectsOfKind } from '../objects';
import { AWS_NETWORK_OWNERS, type AwsNetwork, awsNetworkId, awsNetworkOf, networkPath } from '../placement/aws-network';
import { AZURE_NETWORK_OWNERS, type AzureNetwork, azureNetworkOf, azureSubnetId } from '../placement/azure-network';

function toSubnet(id: string, name: string, ranges: readonly string[]): Subnet {
  return { id, name, ranges, delegations: [], serviceEndpoints: [], occupants: [], usable: usableAddresses(ranges) };
}

function fromAzure(declared: AzureNetwork): Network {
  return {
    id: declared.id,
    name: nameOf(declared.id),
    platform: 'azure',
    account: declared.subscription,
    group: declared.resourceGroup,
    region: textAt(declared.owner, 'spec', 'location'),
    ranges: declared.ranges,
    dnsServers: [],
    subnets: declared.subnets.map(({ name, ranges }) => toSubnet(azureSubnetId(declared, name), name, ranges)),
    peerings: [],
    partial: true,
  };
}

function fromAws(declared: AwsNetwork): Network {
  const { owner, region, cluster } = declared;
  return {
    id: awsNetworkId(declared),
    name:
      textAt(owner, ...networkPath(owner), 'vpc', 'tags', 'Name') ??
      (declared.isManaged ? `${cluster}-vpc` : awsNetworkId(declared)),
    platform: 'aws',
    account: 'AWS',
    group: region ?? 'Region not known',
    region,
    ranges: [textAt(owner, ...networkPath(owner), 'vpc', 'cidrBlock') ?? []].flat(),
    dnsServers: [],
    subnets: declared.subnets.map(({ id, name, range, zone, isPublic }) => ({
      ...toSubnet(id, name, range ? [range] : []),
      zone,
      isPublic,
    })),
    peerings: [],
    partial: true,
  };
}

const cache = new WeakMap<Snapshot, Network[]>();

/** The networks that clusters declare, and of which the cloud's own state shows nothing. Clusters may share one. */
export function declaredNetworks(state: Snapshot): Network[] {
  const cached = cache.get(state);
  if (cached) return cached;
  const all = [
    ...objectsOfKind(state, ...AZURE_NETWORK_OWNERS).map((owner) => fromAzure(azureNetworkOf(state, owner))),
    ...objectsOfKind(state, ...AWS_NETWORK_OWNERS).map((owner) => fromAws(awsNetworkOf(state, owner))),
  ];
  const byId = new Map<string, Network>();
  for (const network of all.filter(
    ({ id, subnets }) => !state.get(id) && !subnets.some((subnet) => state.get(subnet.id)),
  )) {
    const earlier =
      byId.get(network.id)?.subnets.filter(({ id }) => !network.subnets.some((subnet) => subnet.id === id)) ?? [];
    byId.set(network.id, { ...network, subnets: [...earlier, ...network.subnets] });
  }
  cache.set(state, [...byId.values()]);
  return [...byId.values()];
}
