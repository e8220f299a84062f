using 'main.bicep'

param stage = 'prod'

param storefrontSubnets = [
  { name: 'snet-web', prefix: '10.21.1.0/24' }
  { name: 'snet-api', prefix: '10.21.2.0/24' }
  // New in this release.
  { name: 'snet-search', prefix: '10.21.3.0/24' }
]

param warehouseSubnets = [
  { name: 'snet-scanners', prefix: '10.22.1.0/24' }
  { name: 'snet-robots', prefix: '10.22.2.0/24' }
]
