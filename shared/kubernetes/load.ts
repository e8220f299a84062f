import type { Change, ChangeInput } from '../model/change';

export async function loadManifestChange(_input: ChangeInput): Promise<Change> {
  throw new Error('Not built yet.');
}
