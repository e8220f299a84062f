import type { ValueObject } from '../../shared/model/value';

/** REST bodies in few words, for `Estate.seed`. The estate fills in names, types and the ids of children. */

const LOCATION = 'westeurope';

export function subscriptionId(number: number): string {
  return `5ab5${String(number).padStart(4, '0')}-0000-4000-8000-000000000000`;
}

export function networkId(group: string, type: string, name: string): string {
  return `${group}/providers/Microsoft.Network/${type}/${name}`;
}

export function resource(id: string, properties: ValueObject = {}): ValueObject {
  return { id, location: LOCATION, properties };
}

export function vnet(id: string, range: string, subnets: ValueObject[], more: ValueObject = {}): ValueObject {
  return resource(id, { addressSpace: { addressPrefixes: [range] }, subnets, ...more });
}

export function subnet(name: string, addressPrefix: string, more: ValueObject = {}): ValueObject {
  return { name, properties: { addressPrefix, ...more } };
}

export function peering(name: string, remoteId: string, more: ValueObject = {}): ValueObject {
  const flags = { allowVirtualNetworkAccess: true, allowForwardedTraffic: true };
  const gateways = { allowGatewayTransit: false, useRemoteGateways: false };
  return { name, properties: { remoteVirtualNetwork: { id: remoteId }, ...flags, ...gateways, ...more } };
}

export function routeVia(name: string, addressPrefix: string, nextHopIpAddress: string): ValueObject {
  return { name, properties: { addressPrefix, nextHopType: 'VirtualAppliance', nextHopIpAddress } };
}

export function allowInbound(name: string, priority: number, from: string, port: string): ValueObject {
  const source = { sourceAddressPrefix: from, sourcePortRange: '*' };
  const destination = { destinationAddressPrefix: '*', destinationPortRange: port };
  return {
    name,
    properties: { priority, direction: 'Inbound', access: 'Allow', protocol: 'Tcp', ...source, ...destination },
  };
}

export function delegatedTo(serviceName: string): ValueObject {
  return { delegations: [{ name: 'delegation', properties: { serviceName } }] };
}

/** A scale set whose nodes each take `addresses` in a subnet. */
export function scaleSet(id: string, subnetId: string, nodes: number, addresses = 1): ValueObject {
  const ipConfigurations = Array.from({ length: addresses }, (_, index) => ({
    name: `ipconfig${index + 1}`,
    properties: { subnet: { id: subnetId } },
  }));
  const networkProfile = { networkInterfaceConfigurations: [{ name: 'nic', properties: { ipConfigurations } }] };
  return {
    ...resource(id, { virtualMachineProfile: { networkProfile } }),
    sku: { name: 'Standard_D4s_v5', capacity: nodes },
  };
}

/** What such a scale set leaves in its subnet's `ipConfigurations`. */
export function heldBy(scaleSetId: string, nodes: number, addresses = 1): ValueObject[] {
  return Array.from({ length: nodes * addresses }, (_, index) => {
    const node = `${scaleSetId}/virtualMachines/${Math.floor(index / addresses)}`;
    return { id: `${node}/networkInterfaces/nic/ipConfigurations/ipconfig${(index % addresses) + 1}` };
  });
}

/** Many alike subscriptions, each with one NSG that its VNets of four subnets use. */
export function largeEstate(subscriptions: number, vnetsEach: number): ValueObject[] {
  return Array.from({ length: subscriptions }, (_, number) => {
    const group = `/subscriptions/${subscriptionId(number)}/resourceGroups/rg-network`;
    const nsg = networkId(group, 'networkSecurityGroups', 'nsg');
    const vnets = Array.from({ length: vnetsEach }, (_, index) => {
      const subnets = [0, 1, 2, 3].map((part) =>
        subnet(`snet-${part}`, `10.${index}.${part}.0/24`, part === 0 ? { networkSecurityGroup: { id: nsg } } : {}),
      );
      return vnet(networkId(group, 'virtualNetworks', `vnet-${index}`), `10.${index}.0.0/16`, subnets);
    });
    return [resource(nsg), ...vnets];
  }).flat();
}
