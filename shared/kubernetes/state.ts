import type { SnapshotData } from '../model/snapshot';
import type { SourceFile } from '../model/source';

export function readKubernetesState(_file: SourceFile): SnapshotData {
  throw new Error('Not built yet.');
}
