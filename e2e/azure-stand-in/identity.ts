/** Made-up credentials, which only the stand-in accepts. */
export const IDENTITY = {
  tenant: '7e4a0c52-0000-4000-8000-00000000000a',
  clientId: 'c11e0000-0000-4000-8000-000000000001',
  secret: 'stand-in-client-secret',
  federatedToken: 'stand-in-federated-token',
  objectId: '0b1ec700-0000-4000-8000-000000000001',
  username: 'demo@contoso.example',
  userCode: 'DEMO-4821',
} as const;
