import { useReactFlowStoreApi } from '@xyflow/react';
import { type ReactElement, useLayoutEffect, useMemo, useState } from 'react';
import { paletteOf } from '../../../shared/map/palette';
import { fitCanvas, useTheme } from './canvas';
import { useMap } from './map-context';
import { OverviewPainter } from './overview-painter';
import { Pen } from './pen';

/** The map from afar. A canvas takes the place of thousands of elements whose text could not be read anyway. */
export function Overview({ hidden }: { readonly hidden: boolean }): ReactElement {
  const { graph, layout, state, selected, highlighted, cursor } = useMap();
  const { viewportStore } = useReactFlowStoreApi();
  const theme = useTheme();
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const context = useMemo(() => canvas?.getContext('2d', { alpha: false }), [canvas]);
  // Made when it is first needed, and kept while the user zooms in and out again.
  const painter = useMemo(() => {
    let made: OverviewPainter | undefined;
    return (): OverviewPainter => (made ??= new OverviewPainter({ graph, layout, state }, paletteOf(theme)));
  }, [graph, layout, state, theme]);

  useLayoutEffect(() => {
    if (!context || hidden) return;
    let frame = 0;
    const paint = (): void => {
      frame = 0;
      const pane = viewportStore.getState();
      const [x, y, zoom] = pane.transform;
      fitCanvas(context, pane);
      painter().paint(new Pen(context, { x, y, zoom }, pane), { selected, highlighted, cursor });
    };
    paint();
    const unsubscribe = viewportStore.subscribe(() => {
      frame ||= requestAnimationFrame(paint);
    });
    return () => {
      unsubscribe();
      cancelAnimationFrame(frame);
    };
  }, [context, hidden, painter, viewportStore, selected, highlighted, cursor]);

  return (
    <canvas
      ref={setCanvas}
      hidden={hidden}
      className="map-overview"
      role="img"
      aria-label="The map from afar. Zoom in to read it."
    />
  );
}
