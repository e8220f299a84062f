import type { Command, OptionValues } from 'commander';
import type { LiveSource } from '../../backend/live-source';

function addRegions(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((region) => region.trim())];
}

export function addAwsOptions(command: Command): void {
  command
    .option('--aws', 'read the live VPCs, subnets and groups from AWS')
    .option('--aws-profile <name>', "the AWS profile (default: AWS_PROFILE, else the environment's keys, else default)")
    .option(
      '--aws-region <name>',
      "a region to read, or all; repeats (default: AWS_REGION, else the profile's)",
      addRegions,
    )
    .option('--aws-endpoint <url>', 'another endpoint for EC2 and Auto Scaling');
}

export async function connectAws({ awsProfile, awsRegion, awsEndpoint }: OptionValues): Promise<LiveSource> {
  const { openAwsSource } = await import('../../backend/aws/source');
  return openAwsSource({ profile: awsProfile, regions: awsRegion, endpoint: awsEndpoint });
}
