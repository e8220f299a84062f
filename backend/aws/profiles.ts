export interface AwsProfile {
  readonly name: string;
  readonly region?: string;
}

/** The profiles of `~/.aws/config` and `~/.aws/credentials`. It reads files, and contacts nobody. */
export async function listAwsProfiles(): Promise<AwsProfile[]> {
  const { parseKnownFiles } = await import('@smithy/core/config');
  return Object.entries(await parseKnownFiles({ ignoreCache: true }))
    .filter(([name]) => !/^(sso-session|services)\./.test(name))
    .map(([name, { region }]) => ({ name, region }));
}
