import { describe, expect, it } from 'vitest';
import { kubernetesPlatform } from './platform';
import {
  aksControlPlane,
  aksPool,
  appliedAs,
  azureCluster,
  azureMachine,
  azurePool,
  azureTemplate,
  CONTROL_SUBNET,
  deployment,
  KEY,
  machinePool,
  NODE_SUBNET,
  object,
  SPARE_SUBNET,
  SUBSCRIPTION,
  withSpec,
} from './testing/objects';
import { alarmsOf, preview, stateOf } from './testing/preview';

const NIC = { networkInterfaces: [{ subnetName: 'nodes', privateIPConfigs: 1 }] };
const editMachine = (live, spec) => alarmsOf([azureMachine(spec)], [azureCluster(), azureMachine({ ...NIC, ...live })]);

describe('a running AzureMachine', () => {
  it.each([
    ['image', { id: 'other' }],
    ['osDisk', { diskSizeGB: 256 }],
    ['dataDisks', [{ nameSuffix: 'data', diskSizeGB: 8 }]],
    ['sshPublicKey', 'b3RoZXI='],
    ['identity', 'UserAssigned'],
    ['userAssignedIdentities', [{ providerID: 'azure:///id' }]],
    ['allocatePublicIP', true],
    ['enableIPForwarding', true],
    ['spotVMOptions', {}],
    ['securityProfile', { encryptionAtHost: true }],
    ['capacityReservationGroupID', '/id'],
    ['disableExtensionOperations', false],
    ['virtualMachineScaleSetID', '/id'],
    ['acceleratedNetworking', true],
    ['networkInterfaces', [{ subnetName: 'nodes', privateIPConfigs: 2 }]],
  ])('refuses a new %s', async (field, value) => {
    expect(await editMachine({}, { [field]: value })).toEqual([`reject spec.${field}`]);
  });

  it.each([
    ['vmSize', 'Standard_D8s_v5'],
    ['failureDomain', '2'],
    ['additionalCapabilities', { ultraSSDEnabled: true }],
    ['subnetName', 'control'],
    ['dnsServers', ['10.0.0.4']],
    ['vmExtensions', [{ name: 'a', publisher: 'b', version: '1' }]],
    ['disableVMBootstrapExtension', true],
    ['diagnostics', { boot: { storageAccountType: 'Disabled' } }],
  ])('accepts and ignores a new %s', async (field, value) => {
    expect(await editMachine({}, { [field]: value })).toEqual([`ignored spec.${field}`]);
  });

  it.each([
    ['disableVMBootstrapExtension', false, true],
    ['diagnostics', { boot: { storageAccountType: 'Managed' } }, { boot: { storageAccountType: 'Disabled' } }],
  ])('refuses a new %s once it is set', async (field, old, next) => {
    expect(await editMachine({ [field]: old }, { [field]: next })).toEqual([`reject spec.${field}`]);
  });

  it.each([
    ['tags and a provider id', {}, { additionalTags: { team: 'a' }, providerID: 'azure:///vm' }],
    [
      'an empty text, a plain false and an empty list',
      {},
      { roleAssignmentName: '', allocatePublicIP: false, dataDisks: [] },
    ],
    ['the older spelling of its own subnet', {}, { subnetName: 'nodes' }],
    ['a subnet where it had none', { networkInterfaces: [{ privateIPConfigs: 1 }] }, NIC],
    [
      'disks whose LUNs and caching default to the live ones',
      {
        dataDisks: [
          {
            nameSuffix: 'a',
            diskSizeGB: 8,
            lun: 1,
            cachingType: 'None',
            managedDisk: { storageAccountType: 'UltraSSD_LRS' },
          },
          { nameSuffix: 'b', diskSizeGB: 8, lun: 0, cachingType: 'ReadWrite' },
        ],
      },
      {
        dataDisks: [
          { nameSuffix: 'a', diskSizeGB: 8, managedDisk: { storageAccountType: 'UltraSSD_LRS' } },
          { nameSuffix: 'b', diskSizeGB: 8, lun: 0 },
        ],
      },
    ],
    [
      'a spot policy that defaults to the live one',
      { spotVMOptions: { evictionPolicy: 'Deallocate' } },
      { spotVMOptions: {} },
    ],
    [
      'an identity whose role was generated',
      { identity: 'SystemAssigned', systemAssignedIdentityRole: { name: 'abc' } },
      { identity: 'SystemAssigned' },
    ],
  ])('accepts %s', async (_, live, spec) => {
    expect(await editMachine(live, spec)).toEqual([]);
  });

  it('refuses an empty key, for which a new one is generated', async () => {
    const { findings } = await preview([azureMachine({ sshPublicKey: '' })], [azureMachine()]);
    expect(findings).toMatchObject([
      { property: 'spec.sshPublicKey', message: expect.stringContaining(`from ${KEY} to a new random key`) },
    ]);
  });

  it('refuses a list of interfaces that lacks the subnet that the controller filled in', async () => {
    expect(await editMachine({}, { networkInterfaces: [{ privateIPConfigs: 1 }] })).toEqual([
      'reject spec.networkInterfaces',
    ]);
  });

  it('loses a field that is left out only if it was applied last time', async () => {
    const spec = { enableIPForwarding: true };
    expect(await alarmsOf([azureMachine()], [appliedAs(azureMachine(), spec)])).toEqual([]);
    const { findings } = await preview([azureMachine()], [appliedAs(azureMachine(spec))]);
    expect(findings[0].message).toMatch(/from true to unset.*unable to set an empty value if it was already set/);
  });

  it('is unknown when no machine was read', async () => {
    expect(await alarmsOf([azureMachine()], [azureCluster()])).toEqual(['unknown']);
  });
});

describe('an AzureMachineTemplate', () => {
  it('is frozen whole', async () => {
    const changed = azureTemplate({ vmSize: 'Standard_D8s_v5', additionalTags: { a: 'b' } });
    expect(await alarmsOf([changed], [azureTemplate()])).toEqual([
      'reject spec.template.spec.additionalTags',
      'reject spec.template.spec.vmSize',
    ]);
  });

  it('tells a changed protected setting without showing it', async () => {
    const withPassword = (password) =>
      azureTemplate({ vmExtensions: [{ name: 'a', protectedSettings: { password } }] });
    expect(await alarmsOf([withPassword('hunter2')], [appliedAs(withPassword('hunter2'))])).toEqual([]);
    const result = await preview([withPassword('hunter3')], [appliedAs(withPassword('hunter2'))]);
    expect(result.verdict).toBe('blocked');
    expect(JSON.stringify(result)).not.toContain('hunter');
  });

  it.each([
    ['roleAssignmentName', { roleAssignmentName: 'a' }],
    ['systemAssignedIdentityRole.name', { systemAssignedIdentityRole: { name: 'a' } }],
    ['subnetName', { subnetName: 'nodes', ...NIC }],
  ])('cannot be created with %s', async (field, spec) => {
    expect(await alarmsOf([azureTemplate(spec, 'new')], [azureTemplate()])).toEqual([
      `reject spec.template.spec.${field}`,
    ]);
  });

  it('must name its subnet when the cluster has several for nodes', async () => {
    const live = [azureCluster([CONTROL_SUBNET, NODE_SUBNET, SPARE_SUBNET]), azureTemplate()];
    expect(await alarmsOf([deployment('new'), azureTemplate({}, 'new')], live)).toEqual([
      'reject spec.template.spec.networkInterfaces',
    ]);
    expect(await alarmsOf([deployment('new'), azureTemplate(NIC, 'new')], live)).toEqual([]);
  });

  it('must exist for a deployment to name it', async () => {
    expect(await alarmsOf([deployment('typo')], [azureCluster(), azureTemplate()])).toEqual([
      'reject spec.template.spec.infrastructureRef',
    ]);
  });
});

describe('an AzureMachinePool', () => {
  const cluster = azureCluster([CONTROL_SUBNET, NODE_SUBNET, SPARE_SUBNET]);

  it('never moves to another subnet', async () => {
    const moved = azurePool({ networkInterfaces: [{ subnetName: 'spare' }] });
    expect(await alarmsOf([moved], [cluster, azurePool(NIC)])).toEqual([
      'ignored spec.template.networkInterfaces[0].subnetName',
    ]);
  });

  it('gets its only subnet back from the controller', async () => {
    expect(await alarmsOf([azurePool({ networkInterfaces: [{}] })], [azureCluster(), azurePool(NIC)])).toEqual([]);
  });

  it('refuses the older subnetName beside its interfaces', async () => {
    expect(await alarmsOf([azurePool({ subnetName: 'nodes' })], [cluster, azurePool(NIC)])).toEqual([
      'reject spec.template.subnetName',
    ]);
  });

  it('rolls for a new size', async () => {
    const { verdict, findings } = await preview([azurePool({ vmSize: 'Standard_D8s_v5' })], [cluster, azurePool(NIC)]);
    expect([verdict, findings]).toMatchObject(['safe', [{ effect: 'modify', disruptive: true }]]);
  });

  it('has to fit its subnet, surge included', async () => {
    const live = [cluster, azurePool(NIC), machinePool('pool', 'AzureMachinePool')];
    expect(await alarmsOf([machinePool('pool', 'AzureMachinePool', { replicas: 26 })], live)).toEqual([]);
    expect(await alarmsOf([machinePool('pool', 'AzureMachinePool', { replicas: 27 })], live)).toEqual(['reject']);
  });
});

describe('an AzureManagedMachinePool', () => {
  const edit = (live, spec) => alarmsOf([aksPool(spec)], [aksControlPlane(), aksPool(live)]);

  it.each(
    Object.entries({
      name: 'other',
      osType: 'Windows',
      sku: 'Standard_D8s_v5',
      osDiskSizeGB: 64,
      osDiskType: 'Ephemeral',
      availabilityZones: ['1'],
      maxPods: 20,
      enableUltraSSD: true,
      kubeletConfig: { podMaxPids: 9 },
    }),
  )('refuses a new %s', async (field, value) =>
    expect(await edit({}, { [field]: value })).toEqual([`reject spec.${field}`]),
  );

  it('takes enableFIPS and a subnet once, and zones in any order', async () => {
    expect(
      await edit(
        { availabilityZones: ['1', '2'] },
        { enableFIPS: true, subnetName: 'aks', availabilityZones: ['2', '1'] },
      ),
    ).toEqual([]);
    expect(await edit({ enableFIPS: false }, { enableFIPS: true })).toEqual(['reject spec.enableFIPS']);
  });

  it("takes its pods' addresses from its control plane's subnet, and is the same pool as AKS's own", () => {
    const [pool] = kubernetesPlatform.pools(
      stateOf([aksControlPlane(), aksPool({ name: 'user1' }), machinePool('pool', 'AzureManagedMachinePool')]),
    );
    const providers = `/subscriptions/${SUBSCRIPTION}/resourceGroups/rg/providers`;
    expect(pool.demands).toEqual([
      { subnetIds: [`${providers}/Microsoft.Network/virtualNetworks/vnet/subnets/aks`], perNode: 31, use: 'nodes' },
    ]);
    expect(pool.aliases).toEqual([
      'MachinePool/team/pool',
      `${providers}/Microsoft.ContainerService/managedClusters/demo/agentPools/user1`,
    ]);
  });
});

describe('an AzureCluster', () => {
  const edit = (changed, live = azureCluster()) => alarmsOf([changed], [appliedAs(live)]);
  const withNodes = (subnet, vnet) => azureCluster([{ ...NODE_SUBNET, ...subnet }, CONTROL_SUBNET], vnet);

  it('declares a VNet by default', () => {
    const [network] = kubernetesPlatform.networks(
      stateOf([object('AzureCluster', 'demo', { location: 'westeurope' })]),
    );
    expect(network).toMatchObject({ name: 'demo-vnet', group: 'demo', ranges: ['10.0.0.0/8'] });
    expect(network.subnets.map(({ name, ranges }) => `${name} ${ranges}`)).toEqual([
      'demo-controlplane-subnet 10.0.0.0/16',
      'demo-node-subnet 10.1.0.0/16',
    ]);
  });

  it.each(['location', 'subscriptionID', 'azureEnvironment'])('refuses a new %s', async (field) => {
    expect(await edit(withSpec(azureCluster(), { [field]: 'other' }))).toEqual([`reject spec.${field}`]);
  });

  it('takes an endpoint and a bastion once', async () => {
    const first = withSpec(azureCluster(), {
      controlPlaneEndpoint: { host: 'a', port: 6443 },
      bastionSpec: { azureBastion: {} },
    });
    expect(await edit(first)).toEqual([]);
    expect(await edit(withSpec(azureCluster(), { controlPlaneEndpoint: { host: 'b', port: 6443 } }), first)).toEqual([
      'reject spec.bastionSpec.azureBastion',
      'reject spec.controlPlaneEndpoint.host',
    ]);
  });

  it.each(['securityGroup', 'routeTable', 'natGateway'])(
    'refuses another %s for a subnet, wherever it is listed',
    async (field) => {
      expect(
        await edit(
          withNodes({ [field]: { name: 'other' } }),
          azureCluster([CONTROL_SUBNET, { ...NODE_SUBNET, [field]: { name: 'first' } }]),
        ),
      ).toEqual([`reject spec.networkSpec.subnets[0].${field}.name`]);
    },
  );

  it("freezes a subnet's range only in a VNet that it owns", async () => {
    const range = { cidrBlocks: ['10.0.1.0/24'] };
    expect(await edit(withNodes(range))).toEqual(['reject spec.networkSpec.subnets[0].cidrBlocks']);
    expect(await edit(withNodes(range, { name: 'vnet' }), withNodes({}, { name: 'vnet' }))).toEqual([]);
  });

  it('is unknown when it drops a subnet or names another VNet', async () => {
    expect(await edit(azureCluster(), azureCluster([CONTROL_SUBNET, NODE_SUBNET, SPARE_SUBNET]))).toEqual([
      'unknown spec.networkSpec.subnets',
    ]);
    expect(await edit(azureCluster(undefined, { name: 'other' }))).toEqual(['unknown spec.networkSpec.vnet.name']);
  });

  it.each(['10.0.0.128/25', '192.168.0.0/24'])('refuses a new subnet at %s', async (range) => {
    const added = { name: 'new', role: 'node', cidrBlocks: [range] };
    expect(await edit(azureCluster([CONTROL_SUBNET, NODE_SUBNET, added]))).toContain(
      'reject spec.networkSpec.subnets[2]',
    );
  });
});
