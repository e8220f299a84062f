export const AZURERM_SOURCE = 'https://github.com/hashicorp/terraform-provider-azurerm';
export const TERRAFORM_SOURCE = 'https://github.com/hashicorp/terraform';
export const AZAPI_SOURCE = 'https://github.com/Azure/terraform-provider-azapi';
