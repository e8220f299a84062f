import type { Command, OptionValues } from 'commander';
import type { LiveSource } from '../../backend/live-source';

export function addKubeOptions(command: Command): void {
  command.option('--kube', 'read live state');
}

export async function connectKube(_flags: OptionValues): Promise<LiveSource> {
  throw new Error('Not built yet.');
}
