import type { EC2ClientConfig } from '@aws-sdk/client-ec2';
import { fromEnv } from '@aws-sdk/credential-provider-env';
import { fromIni } from '@aws-sdk/credential-provider-ini';
import { fromTokenFile } from '@aws-sdk/credential-provider-web-identity';
import { InputError } from '../../shared/model/input-error';

export type ClientSettings = Pick<
  EC2ClientConfig,
  'region' | 'endpoint' | 'profile' | 'credentials' | 'defaultsMode' | 'requestHandler'
>;

export interface Access {
  /** Undefined where the environment holds the credentials. */
  readonly profile: string | undefined;
  readonly endpoint: string | undefined;
  /** That of the environment or the profile. */
  readonly region: string | undefined;
}

const TIMEOUTS = { connectionTimeout: 10_000, socketTimeout: 60_000 };

/** The SDK asks the instance metadata address for any credentials, region or defaults mode that it is not given. */
export function clientSettings({ profile, endpoint }: Access, region: string): ClientSettings {
  const clientConfig = { region, defaultsMode: 'standard' } as const;
  const fromEnvironment = process.env.AWS_ACCESS_KEY_ID ? fromEnv() : fromTokenFile({ clientConfig });
  const credentials = profile ? fromIni({ profile, clientConfig, ignoreCache: true }) : fromEnvironment;
  return { ...clientConfig, profile, endpoint, credentials, requestHandler: TIMEOUTS };
}

export function describeAwsError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const message = error.message.replace(/ Encoded authorization failure message.*/s, '').replace(/\.$/, '');
  return error.name.endsWith('Error') ? message || error.name : `${error.name}: ${message}`;
}

export function cannotReadAws(reason: string): InputError {
  return new InputError(`Cannot read AWS: ${reason}.`);
}
