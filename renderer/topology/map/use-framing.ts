import { useOptionsStore, useViewportStore } from '@xyflow/react';
import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import { cameraFor, firstCamera, fitted, placesOf } from '../../../shared/map/framing';
import type { MapLayout } from '../../../shared/map/layout/types';
import type { Finding } from '../../../shared/model/finding';
import type { CameraControl } from './use-camera';
import type { MapModel } from './use-map-model';

export interface Framing {
  /** Frames the findings, or all if there are none. */
  reset(): void;
  /** The user has taken over: the pane may now change its size without the map being framed again. */
  release(): void;
  /** Keeps an item where it is on the screen through the next layout. */
  hold(key: string): void;
}

function cornerOf(layout: MapLayout, key: string): { x: number; y: number } | undefined {
  return layout.frames.find(({ item }) => item.key === key) ?? layout.placeOf(key);
}

/** Moves the camera when what it shows changes: a new change, a filter, a fold, a selection or the pane's size. */
export function useFraming(
  { graph, layout, filter, folding }: MapModel,
  findings: readonly Finding[],
  selectedId: string | undefined,
  control: CameraControl,
): Framing {
  const hasPanZoom = useOptionsStore((store) => store.panZoom !== null);
  const paneSize = useViewportStore(({ width, height }) =>
    width > 0 && height > 0 ? `${width}x${height}` : undefined,
  );
  const memory = useRef<{ subject?: string; selectedId?: string; layout?: MapLayout; held?: string; free?: boolean }>(
    {},
  );
  // A refresh that finds the same networks and the same findings leaves the camera alone.
  const subject = [
    graph.networks[0]?.key,
    graph.networks.length,
    findings[0]?.id,
    findings.length > 0,
    filter?.only,
    folding.all,
  ].join();

  const frame = (manner: 'glide' | 'jump'): void => {
    const pane = control.pane();
    const camera =
      filter?.only === 'neighbours' ? fitted(layout.bounds, pane) : firstCamera(graph, layout, findings, pane);
    const [selected] = placesOf(selectedId && manner === 'jump' ? [selectedId] : [], graph, layout);
    control.moveTo((selected && !filter ? cameraFor(selected, camera, pane) : undefined) ?? camera, manner);
    memory.current.free = false;
  };

  const follow = useEffectEvent((): void => {
    const before = memory.current;
    const [selected] = placesOf(selectedId ? [selectedId] : [], graph, layout);
    memory.current = { subject, selectedId, layout, free: before.free };
    const held = before.held ?? selected?.key;
    const [from, to] = [before.layout, layout].map((shown) => (shown && held ? cornerOf(shown, held) : undefined));
    if (before.subject !== subject) frame('jump');
    else if (before.selectedId !== selectedId) {
      if (selected)
        control.moveTo(
          cameraFor(selected, control.camera(), control.pane()),
          before.layout === layout ? 'glide' : 'jump',
        );
      memory.current.free = true;
    } else if (before.layout !== layout && from && to && (before.free || before.held)) {
      const { x, y, zoom } = control.camera();
      control.moveTo({ x: x + (from.x - to.x) * zoom, y: y + (from.y - to.y) * zoom, zoom }, 'jump');
      memory.current.free = true;
    } else if (!before.free) frame('jump');
  });

  useLayoutEffect(() => {
    if (hasPanZoom && paneSize) follow();
  }, [hasPanZoom, paneSize, layout, subject, selectedId]);

  return {
    reset: () => frame('glide'),
    release() {
      memory.current.free = true;
    },
    hold(key) {
      memory.current.held = key;
    },
  };
}
