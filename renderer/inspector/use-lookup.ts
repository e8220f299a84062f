import { useMemo } from 'react';
import type { Scene, TopologyPatch } from '../../shared/model/topology';
import { type MapView, useApp } from '../state/store';
import { Lookup } from './lookup';

const NOTHING = { networks: [], pools: [], appliances: [] };

function patchesFor(scene: Scene, view: MapView, fixed: TopologyPatch | undefined): TopologyPatch[] {
  if (view === 'change') return [scene.attempted];
  if (view === 'after') return [scene.after];
  if (view === 'fixed' && fixed) return [fixed];
  if (typeof view === 'string') return [];
  return scene.steps.filter(({ step }) => step <= view.step).map(({ patch }) => patch);
}

/** Looks resources up as the map shows them at present. */
export function useLookup(): Lookup {
  const scene = useApp((state) => state.scene);
  const view = useApp((state) => state.mapView);
  const fixed = useApp((state) => (state.mapView === 'fixed' ? state.fix.plan?.result?.patch : undefined));
  return useMemo(
    () => new Lookup(scene?.now ?? NOTHING, scene ? patchesFor(scene, view, fixed) : []),
    [scene, view, fixed],
  );
}
