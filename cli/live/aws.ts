import type { Command, OptionValues } from 'commander';
import type { LiveSource } from '../../backend/live-source';

export function addAwsOptions(command: Command): void {
  command.option('--aws', 'read live state');
}

export async function connectAws(_flags: OptionValues): Promise<LiveSource> {
  throw new Error('Not built yet.');
}
