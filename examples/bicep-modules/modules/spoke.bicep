param name string
param addressSpace string
param subnets array
param routeTableId string
param location string = resourceGroup().location

resource vnet 'Microsoft.Network/virtualNetworks@2023-11-01' = {
  name: name
  location: location
  properties: {
    addressSpace: {
      addressPrefixes: [addressSpace]
    }
    subnets: [
      for subnet in subnets: {
        name: subnet.name
        properties: {
          addressPrefix: subnet.prefix
          routeTable: { id: routeTableId }
          serviceEndpoints: subnet.?serviceEndpoints ?? []
        }
      }
    ]
  }
}
