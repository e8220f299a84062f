import { useReactFlow, useViewportStore } from '@xyflow/react';
import { type PointerEvent, type ReactElement, useLayoutEffect, useMemo, useRef } from 'react';
import { type Camera, visibleRect } from '../../../shared/map/framing';
import { centreOf, grown, type Rect } from '../../../shared/map/layout/geometry';
import { pinsOf } from '../../../shared/map/outline';
import { paletteOf } from '../../../shared/map/palette';
import { fitCanvas, useTheme } from './canvas';
import { useMap } from './map-context';

const SIZE = { width: 148, height: 96 };
const INSET = 6;
const LEAST_PIN = 4;
/** A map no larger than this many panes is easy to find a way in, and a minimap would only cover part of it. */
const PANES_WITHOUT = 2;

function miniCamera({ x, y, width, height }: Rect): Camera {
  const zoom = Math.min((SIZE.width - 2 * INSET) / width, (SIZE.height - 2 * INSET) / height);
  return { x: SIZE.width / 2 - (x + width / 2) * zoom, y: SIZE.height / 2 - (y + height / 2) * zoom, zoom };
}

function shrunk({ x, y, width, height }: Rect, camera: Camera, least = 1): Rect {
  const { zoom } = camera;
  return {
    x: x * zoom + camera.x,
    y: y * zoom + camera.y,
    width: Math.max(least, width * zoom),
    height: Math.max(least, height * zoom),
  };
}

function Layer({ shapes }: { readonly shapes: readonly (Rect & { readonly colour: string })[] }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    fitCanvas(context, SIZE);
    context.clearRect(0, 0, SIZE.width, SIZE.height);
    for (const { x, y, width, height, colour } of shapes) {
      context.fillStyle = colour;
      context.fillRect(x, y, width, height);
    }
  }, [shapes]);
  return <canvas ref={canvas} style={SIZE} />;
}

function Window({ camera }: { readonly camera: Camera }): ReactElement {
  const pane = useViewportStore((store) => store);
  const [left, top, zoom] = pane.transform;
  const { x, y, width, height } = shrunk(visibleRect({ x: left, y: top, zoom }, pane), camera, LEAST_PIN);
  return <div className="minimap-window" style={{ translate: `${x}px ${y}px`, width, height }} />;
}

/** React Flow's own minimap knows only the nodes in view. This one shows all, and every finding. */
export function Minimap(): ReactElement {
  const { graph, layout, state } = useMap();
  const flow = useReactFlow();
  const theme = useTheme();
  const camera = useMemo(() => miniCamera(layout.bounds), [layout]);
  const boxes = useMemo(() => {
    const colour = paletteOf(theme).colour('border-strong');
    return layout.boxes.map((box) => ({ ...shrunk(box, camera), colour }));
  }, [layout, camera, theme]);
  const pins = useMemo(() => {
    const { ink } = paletteOf(theme);
    const worstLast = pinsOf({ graph, layout, state }).reverse();
    return worstLast.map(({ box, mark }) => ({
      ...grown(shrunk({ ...centreOf(box), width: 0, height: 0 }, camera), LEAST_PIN / 2),
      colour: ink(mark.tone),
    }));
  }, [graph, layout, state, camera, theme]);
  const needless = useViewportStore(({ transform: [, , zoom], width, height }) => {
    return layout.bounds.width * zoom < width * PANES_WITHOUT && layout.bounds.height * zoom < height * PANES_WITHOUT;
  });

  const moveTo = (event: PointerEvent<HTMLElement>): void => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const [x, y] = [event.clientX - left - camera.x, event.clientY - top - camera.y];
    void flow.setCenter(x / camera.zoom, y / camera.zoom, { zoom: flow.getZoom() });
  };
  return (
    <div
      className="minimap"
      style={SIZE}
      role="img"
      aria-label="Minimap"
      hidden={needless}
      onPointerDown={moveTo}
      onPointerMove={moveTo}
    >
      <Layer shapes={boxes} />
      <Layer shapes={pins} />
      <Window camera={camera} />
    </div>
  );
}
