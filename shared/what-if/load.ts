import type { Change, ChangeInput } from '../model/change';

export async function loadWhatIfChange(_input: ChangeInput): Promise<Change> {
  throw new Error('Not built yet.');
}
