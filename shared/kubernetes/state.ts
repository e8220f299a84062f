import { InputError } from '../model/input-error';
import type { Resource } from '../model/resource';
import type { Coverage, SnapshotData } from '../model/snapshot';
import type { SourceFile } from '../model/source';
import { textAt, type ValueObject } from '../model/value';
import { isKept, namespaceScope } from './kinds';
import { readManifests } from './manifests';
import { apiGroupOf, kindOf, namespaceOf, toResource } from './objects';
import { withoutSecrets } from './secrets';
import { withoutVariables } from './yaml/variables';

/** Reads the output of `kubectl get -o yaml` or `-o json`. */
export function readKubernetesState(file: SourceFile): SnapshotData {
  const manifests = readManifests(withoutVariables(file));
  if (manifests.length === 0 && file.text.trim() === '')
    throw new InputError('The file is empty.', { file: file.path });
  const resources = keptResources(manifests.map(({ object }) => object));
  const isCutShort = manifests.some(({ document }) => textAt(document.value, 'metadata', 'continue'));
  const problem = isCutShort ? { problem: `${file.path} is only one page of a longer list.` } : {};
  // A file is taken to cover a kind in each namespace where it holds one.
  const coverage = new Map<string, Coverage>();
  for (const { type, body } of resources) {
    const scope = namespaceScope(namespaceOf(body));
    coverage.set(`${scope} ${type}`, { scope, type, ...problem });
  }
  return { resources, coverage: [...coverage.values()], sources: [file.path] };
}

export function keptResources(objects: readonly ValueObject[]): Resource[] {
  return objects
    .filter((object) => isKept(apiGroupOf(object), kindOf(object)))
    .map(withoutSecrets)
    .map(toResource);
}
