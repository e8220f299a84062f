import type { Expansion } from '../arm/expansion';
import type { Change, ChangeInput } from '../model/change';

export async function loadArmChange(_input: ChangeInput): Promise<Change> {
  throw new Error('Not built yet.');
}

export async function expandArm(_input: ChangeInput): Promise<Expansion> {
  throw new Error('Not built yet.');
}
