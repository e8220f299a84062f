@description('Short name of the stage, such as prod.')
param stage string

@description('Subnets of the storefront spoke.')
param storefrontSubnets array

@description('Subnets of the warehouse spoke.')
param warehouseSubnets array

module egress 'modules/egress.bicep' = {
  name: 'egress'
  params: {
    name: 'rt-egress-${stage}'
    firewallIp: '10.20.0.4'
  }
}

module storefront 'modules/spoke.bicep' = {
  name: 'storefront'
  params: {
    name: 'vnet-storefront-${stage}'
    addressSpace: '10.21.0.0/16'
    subnets: storefrontSubnets
    routeTableId: egress.outputs.id
  }
}

module warehouse 'modules/spoke.bicep' = {
  name: 'warehouse'
  params: {
    name: 'vnet-warehouse-${stage}'
    addressSpace: '10.22.0.0/16'
    subnets: warehouseSubnets
    routeTableId: egress.outputs.id
  }
}
