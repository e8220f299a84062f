import type { BicepBuild } from '../../shared/model/host';
import type { SourceFile } from '../../shared/model/source';

export async function compileBicep(_path: string, _edited: readonly SourceFile[]): Promise<BicepBuild> {
  throw new Error('Not built yet.');
}
