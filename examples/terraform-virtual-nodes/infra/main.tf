locals {
  group = "rg-tickets-net"
}

resource "azurerm_virtual_network" "tickets" {
  name                = "vnet-tickets"
  location            = "westeurope"
  resource_group_name = local.group
  address_space       = ["10.60.0.0/16"]
}

resource "azurerm_subnet" "nodes" {
  name                 = "snet-nodes"
  resource_group_name  = local.group
  virtual_network_name = azurerm_virtual_network.tickets.name
  address_prefixes     = ["10.60.0.0/24"]
  service_endpoints    = ["Microsoft.KeyVault"]
}

# Pods overflow to container instances here when a sale opens.
resource "azurerm_subnet" "virtual_nodes" {
  name                 = "snet-virtual-nodes"
  resource_group_name  = local.group
  virtual_network_name = azurerm_virtual_network.tickets.name
  address_prefixes     = ["10.60.4.0/22"]
}

resource "azurerm_subnet" "ingress" {
  name                 = "snet-ingress"
  resource_group_name  = local.group
  virtual_network_name = azurerm_virtual_network.tickets.name
  address_prefixes     = ["10.60.8.0/27"]
}

# New: private endpoints for the payment provider.
resource "azurerm_subnet" "payments" {
  name                 = "snet-payments"
  resource_group_name  = local.group
  virtual_network_name = azurerm_virtual_network.tickets.name
  address_prefixes     = ["10.60.9.0/27"]
}
