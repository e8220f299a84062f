param name string
param firewallIp string
param location string = resourceGroup().location

resource table 'Microsoft.Network/routeTables@2023-11-01' = {
  name: name
  location: location
  properties: {
    routes: [
      // All traffic leaves through the hub's firewall.
      {
        name: 'default'
        properties: {
          addressPrefix: '0.0.0.0/0'
          nextHopType: 'VirtualAppliance'
          nextHopIpAddress: firewallIp
        }
      }
    ]
  }
}

output id string = table.id
