import * as z from 'zod';
import { returning } from './method';

export interface Named {
  readonly id: string;
  readonly name: string;
}

const name = z.string().trim().min(1).max(256);
const pem = z.string().max(1_000_000);
const cloudName = z.enum(['AzureCloud', 'AzureUSGovernment', 'AzureChinaCloud']);
const scopes = z.array(z.string().regex(/^\/subscriptions\/[\w-]+(\/resourceGroups\/[^/?#]+)?$/i));

/** All of a sign-in that is no secret, and so is remembered. It names no address and no file. */
export const signInForm = z.object({
  method: z.enum(['az', 'browser', 'device-code', 'service-principal', 'environment']),
  cloud: cloudName,
  tenant: name.optional(),
  clientId: name.optional(),
  /** A company's own certificate authority. */
  authority: pem.optional(),
});

/** Goes to the backend, and never comes back. */
const proof = z.object({
  kind: z.enum(['secret', 'certificate', 'federated']),
  /** The secret, the PEM file's text or the token. */
  text: pem.min(1),
  password: z.string().max(1024).optional(),
});

export type CloudName = z.infer<typeof cloudName>;
export type SignInForm = z.infer<typeof signInForm>;
export type Proof = z.infer<typeof proof>;

export interface AzureAccount {
  readonly name: string;
  readonly cloud: string;
  readonly tenant: string;
  readonly tenants: readonly Named[];
  readonly subscriptions: readonly Named[];
  /** Why there are no subscriptions. */
  readonly problem?: string;
  /** The subscriptions and groups that were read last time. */
  readonly chosen: readonly string[];
}

export interface AzureStatus {
  readonly form: SignInForm;
  /** Set where the environment points at a cloud of its own. */
  readonly fixedCloud?: string;
  readonly isDemo: boolean;
  /** The environment holds a service principal. */
  readonly hasEnvironment: boolean;
  /** The operating system encrypts the token cache. Otherwise it stays in memory. */
  readonly keepsTokens: boolean;
  readonly account?: AzureAccount;
}

export interface KubeContextChoice {
  readonly name: string;
  readonly server: string;
  readonly isCurrent: boolean;
}

export interface AwsProfileChoice {
  readonly name: string;
  readonly region?: string;
}

const nothing = z.object({});

export const connectMethods = {
  azureStatus: returning<AzureStatus>()(nothing),
  /** The status has no account if the sign-in was cancelled. */
  azureSignIn: returning<AzureStatus>()(z.object({ form: signInForm, proof: proof.optional() })),
  azureCancelSignIn: returning()(nothing),
  /** Opens the page of the sign-in that is under way. */
  azureOpenSignInPage: returning()(nothing),
  azureChooseTenant: returning<AzureStatus>()(z.object({ tenant: name })),
  azureGroups: returning<readonly Named[]>()(z.object({ subscription: z.string().regex(/^[\w-]+$/) })),
  /** Like the other reads, false if it was cancelled. */
  azureRead: returning<boolean>()(z.object({ scopes: scopes.min(1) })),
  azureSignOut: returning<AzureStatus>()(nothing),

  kubeContexts: returning<readonly KubeContextChoice[]>()(nothing),
  /** A kubeconfig can run programs, so the renderer names a context and never a file. */
  kubeRead: returning<boolean>()(z.object({ context: name, namespace: name.optional() })),

  awsProfiles: returning<readonly AwsProfileChoice[]>()(nothing),
  awsRead: returning<boolean>()(z.object({ profile: name.optional(), regions: z.array(name) })),
};

/** The sign-in waits for the user at this page, where they may have to enter a code. */
export interface ConnectEvent {
  readonly type: 'sign-in-prompt';
  readonly url: string;
  readonly code?: string;
}
