import type { Finding } from '../model/finding';
import { groupBy } from '../model/group-by';
import { keyOf } from '../model/resource';
import type { Scene, TopologyPatch } from '../model/topology';
import { type Element, elementsOf } from './elements';
import type { Item } from './graph';

/** `step` matches `SceneStep.step`: the network once that write has been tried. */
export type MapView = 'now' | 'change' | 'after' | 'fixed' | { readonly step: number };

export interface ViewInput {
  readonly scene: Scene;
  readonly findings: readonly Finding[];
  readonly view: MapView;
  /** The network with the chosen fixes, and what a preview of them still finds. */
  readonly fixed?: TopologyPatch;
  readonly fixedFindings?: readonly Finding[];
}

/** What a view says of a finding. `stopped`: the platform has refused it. `mended`: the fix avoids it. */
export type Standing = 'stands' | 'stopped' | 'mended' | 'silent';

/** One view of a scene. It costs as much as the change does, however large the estate. */
export interface ViewState {
  readonly view: MapView;
  before(key: string): Element | undefined;
  current(key: string): Element | undefined;
  /** As the change would make it, for what this view does not have. */
  ever(key: string): Element | undefined;
  /** An item's findings as this view has them: the preview of the fixes may change them, or add to them. */
  findingsOf(item: Item): readonly Finding[];
  standing(finding: Finding): Standing;
}

export function patchesOf({ scene, view, fixed }: Pick<ViewInput, 'scene' | 'view' | 'fixed'>): TopologyPatch[] {
  if (view === 'now') return [];
  if (view === 'change') return [scene.attempted];
  if (view === 'after') return [scene.after];
  if (view === 'fixed') return [fixed ?? scene.after];
  return scene.steps.filter(({ step }) => step <= view.step).map(({ patch }) => patch);
}

function standingAfter(findings: readonly Finding[]): ViewState['standing'] {
  const blocked = findings.some((finding) => finding.refused);
  return (finding) => {
    if (finding.refused) return 'stopped';
    return !blocked || finding.lands || finding.effect === 'unknown' ? 'stands' : 'silent';
  };
}

function standingOf({ scene, view, findings, fixed, fixedFindings }: ViewInput): ViewState['standing'] {
  if (view === 'now') return () => 'silent';
  if (view === 'change') return () => 'stands';
  if (view === 'fixed' && fixed) {
    // Without a preview of the fixes, nothing may be called mended.
    const left = new Set((fixedFindings ?? findings).map(({ id }) => id));
    return (finding) => (left.has(finding.id) ? 'stands' : 'mended');
  }
  if (typeof view === 'string') return standingAfter(findings);
  const statuses = new Map(scene.steps.map(({ step, status }) => [step, status]));
  return ({ step, refused }) => {
    if (step === undefined || step > view.step) return 'silent';
    if (refused) return 'stopped';
    return statuses.get(step) === 'applied' ? 'stands' : 'silent';
  };
}

function findingsIn({ view, fixed, fixedFindings = [] }: ViewInput): ViewState['findingsOf'] {
  const left = groupBy(view === 'fixed' && fixed ? fixedFindings : [], ({ node }) => keyOf(node));
  return ({ key, findings }) => {
    const own = left.get(key);
    return own ? [...own, ...findings.filter(({ id }) => !own.some((finding) => finding.id === id))] : findings;
  };
}

export function viewStateOf(input: ViewInput): ViewState {
  const base = elementsOf(input.scene.now);
  const written = new Map<string, Element>();
  /** For each owner that a patch writes or removes, the last patch to do so. */
  const lastWord = new Map<string, TopologyPatch>();
  for (const patch of patchesOf(input)) {
    for (const id of patch.removedIds) lastWord.set(keyOf(id), patch);
    for (const [key, element] of elementsOf(patch)) {
      written.set(key, element);
      lastWord.set(element.owner, patch);
    }
  }
  return {
    view: input.view,
    before: (key) => base.get(key),
    current(key) {
      const element = written.get(key) ?? base.get(key);
      const patch = element && lastWord.get(element.owner);
      return patch ? elementsOf(patch).get(key) : element;
    },
    ever: (key) => elementsOf(input.scene.attempted).get(key),
    findingsOf: findingsIn(input),
    standing: standingOf(input),
  };
}
