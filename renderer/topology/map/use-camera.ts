import { useReactFlow, useReactFlowStoreApi, useViewportStore } from '@xyflow/react';
import { useMemo } from 'react';
import { type Camera, visibleRect, ZOOM, zoomedBy } from '../../../shared/map/framing';
import { intersects, type Rect, type Size } from '../../../shared/map/layout/geometry';

export interface CameraControl {
  camera(): Camera;
  pane(): Size;
  /** Glides to a view close by, and jumps to any other. Undefined stays. */
  moveTo(camera: Camera | undefined, manner?: 'glide' | 'jump'): void;
  zoomBy(factor: number): void;
}

const GLIDE_MILLISECONDS = 200;
const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

export function useCamera(): CameraControl {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  return useMemo(() => {
    const control: CameraControl = {
      camera: () => flow.getViewport(),
      pane: () => viewportStore.getState(),
      moveTo(camera, manner = 'glide') {
        if (!camera) return;
        const near = intersects(visibleRect(camera, control.pane()), visibleRect(control.camera(), control.pane()));
        const glides = manner === 'glide' && near && !prefersStillness.matches;
        void flow.setViewport(camera, { duration: glides ? GLIDE_MILLISECONDS : 0, interpolate: 'linear' });
      },
      zoomBy: (factor) => control.moveTo(zoomedBy(factor, control.camera(), control.pane()), 'jump'),
    };
    return control;
  }, [flow, viewportStore]);
}

/** True where small print could not be read, so that names and marks should take its room. */
export function useIsTerse(): boolean {
  return useViewportStore(({ transform: [, , zoom] }) => zoom < ZOOM.terse);
}

/** The area in view moves in steps of this size, so that most frames of a pan render nothing. */
const STEP = 160;

/** The part of the map to draw in detail, or undefined from afar. */
export function useDetailArea(): Rect | undefined {
  const steps = useViewportStore((pane) => {
    const [left, top, zoom] = pane.transform;
    if (zoom < ZOOM.detailed) return undefined;
    const { x, y, width, height } = visibleRect({ x: left, y: top, zoom }, pane);
    return [x, y, x + width, y + height].map((edge) => Math.floor(edge / STEP)).join();
  });
  return useMemo(() => {
    if (steps === undefined) return undefined;
    const [left = 0, top = 0, right = 0, bottom = 0] = steps.split(',').map((step) => Number(step) * STEP);
    return { x: left, y: top, width: right - left + STEP, height: bottom - top + STEP };
  }, [steps]);
}
