import type { SnapshotData } from '../model/snapshot';
import type { SourceFile } from '../model/source';
import type { Json } from '../model/value';

export function readTerraformState(_document: Json, _file: SourceFile): SnapshotData {
  throw new Error('Not built yet.');
}
