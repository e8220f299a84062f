import type { Expansion } from '../arm/expansion';
import type { Change, ChangeInput } from '../model/change';

export async function loadBicepChange(_input: ChangeInput): Promise<Change> {
  throw new Error('Not built yet.');
}

export async function expandBicep(_input: ChangeInput): Promise<Expansion> {
  throw new Error('Not built yet.');
}
