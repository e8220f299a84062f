import { ViewportPortal } from '@xyflow/react';
import { memo, type ReactElement, useMemo } from 'react';
import { sortBy } from '../../../shared/map/collections';
import { grown, intersects, type Rect } from '../../../shared/map/layout/geometry';
import type { Edge } from '../../../shared/map/layout/types';
import { badgePoint, pathOf, type Stroke, strokeOf } from '../../../shared/map/strokes';
import { segmentsOf, trunksOf } from '../../../shared/map/trunks';
import { useMap } from './map-context';

/** Beyond this many in view, edges that only pass by are drawn as one line for each road. */
const MOST_EDGES = 24;

interface EdgeProps {
  readonly edge: Edge;
  readonly stroke: Stroke;
  readonly emphasised: boolean;
  select(id: string | undefined): void;
}

const EdgeView = memo(function EdgeView({ edge, stroke, emphasised, select }: EdgeProps): ReactElement {
  const path = pathOf(edge);
  const { x, y } = badgePoint(edge);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; a changed peering is also a row.
    <g
      className="map-edge"
      data-link={edge.links[0]?.kind}
      data-tone={stroke.tone ?? (emphasised ? 'blue' : undefined)}
      data-dashed={stroke.dashed || undefined}
      data-faint={stroke.faint || undefined}
      data-emphasised={emphasised || undefined}
      onClick={() => select(stroke.id)}
    >
      {stroke.words && <title>{stroke.words}</title>}
      {stroke.id && <path className="map-edge-target" d={path} />}
      <path d={path} />
      {stroke.glyph && <circle cx={x} cy={y} r={9} />}
      {stroke.glyph && (
        <text x={x} y={y + 4.5}>
          {stroke.glyph}
        </text>
      )}
    </g>
  );
});

export function Edges({ area }: { readonly area: Rect }): ReactElement {
  const { graph, layout, state, selected, select } = useMap();
  const inView = useMemo(() => {
    return layout.edges
      .filter((edge) => intersects(area, grown(edge.bounds, 1)))
      .filter((edge) => segmentsOf(edge).some((segment) => intersects(area, grown(segment, 1))));
  }, [layout, area]);
  const strokeFor = useMemo(() => {
    const strokes = new Map<Edge, Stroke>();
    return (edge: Edge): Stroke => {
      const stroke = strokes.get(edge) ?? strokeOf(edge, graph, state);
      strokes.set(edge, stroke);
      return stroke;
    };
  }, [graph, state]);

  const isSelected = (edge: Edge): boolean => {
    const isSide = edge.links.some(({ sides }) => sides.some(({ key }) => selected.has(key)));
    return isSide || edge.ends.some((key) => selected.has(key));
  };
  const standsOut = (edge: Edge): boolean => strokeFor(edge).tone !== undefined || isSelected(edge);
  const crowded = inView.filter(({ curved }) => !curved).length > MOST_EDGES;
  const merged = new Set(
    crowded ? inView.filter((edge) => !edge.curved && !standsOut(edge) && !strokeFor(edge).faint) : [],
  );
  const trunks = trunksOf([...merged]).filter((trunk) => intersects(area, grown(trunk, 1)));
  const single = sortBy(
    inView.filter((edge) => !merged.has(edge)),
    (edge) => Number(standsOut(edge)) + Number(strokeFor(edge).tone !== undefined),
  );
  return (
    <ViewportPortal>
      <svg className="map-edges" aria-hidden="true">
        <g className="map-edge map-trunks">
          {trunks.map(({ x, y, width, height }) => (
            <path key={`${x} ${y} ${width} ${height}`} d={`M${x} ${y}l${width} ${height}`} />
          ))}
        </g>
        {single.map((edge) => (
          <EdgeView key={edge.key} edge={edge} stroke={strokeFor(edge)} emphasised={isSelected(edge)} select={select} />
        ))}
      </svg>
    </ViewportPortal>
  );
}
