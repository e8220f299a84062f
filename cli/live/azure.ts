import type { Command, OptionValues } from 'commander';
import type { LiveSource } from '../../backend/live-source';

export function addAzureOptions(command: Command): void {
  command.option('--azure', 'read live state');
}

export async function connectAzure(_flags: OptionValues): Promise<LiveSource> {
  throw new Error('Not built yet.');
}
