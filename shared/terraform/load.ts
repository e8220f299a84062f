import type { Change, ChangeInput } from '../model/change';

export async function loadTerraformChange(_input: ChangeInput): Promise<Change> {
  throw new Error('Not built yet.');
}
