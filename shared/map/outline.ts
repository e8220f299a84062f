import { headMark, markOn } from './faces';
import { isNetwork } from './graph';
import type { Rect } from './layout/geometry';
import type { Box, Edge, MapLayout } from './layout/types';
import { type Mark, tallyMark } from './marks';
import type { Picture } from './picture';
import { type Stroke, strokeOf } from './strokes';

export interface MarkedRect extends Rect {
  readonly mark: Mark;
}

/** A box with findings, and the mark that stands for them all. */
export interface Pin {
  readonly box: Box;
  readonly mark: Mark;
}

function hasFindings({ item, rows }: Box): boolean {
  return (isNetwork(item) ? item.within : item.findings).length > 0 || rows.some((row) => row.item.findings.length > 0);
}

const boxesWithFindings = new WeakMap<MapLayout, Box[]>();

function changedBoxes(layout: MapLayout): Box[] {
  const boxes = boxesWithFindings.get(layout) ?? layout.boxes.filter(hasFindings);
  boxesWithFindings.set(layout, boxes);
  return boxes;
}

/** Worst first. Cards are counted with their network. */
export function pinsOf({ layout, state }: Picture): Pin[] {
  return changedBoxes(layout)
    .flatMap((box) => {
      const { item, rows, part } = box;
      if (box.form === 'card' && item.parent !== undefined) return [];
      const drawn = [...item.findings, ...rows.flatMap((row) => row.item.findings)];
      const mark = tallyMark(isNetwork(item) && (part?.number ?? 1) === 1 ? item.within : drawn, state);
      return mark ? { box, mark } : [];
    })
    .sort((left, right) => left.mark.rank - right.mark.rank);
}

/** Each head and row that a view marks. */
export function markedRects({ layout, state }: Picture): MarkedRect[] {
  return changedBoxes(layout).flatMap((box) => {
    const { x, y, width, height } = box;
    const rows = box.rows.map((row) => ({ ...row, x: x + row.x, y: y + row.y, mark: markOn(row.item, state) }));
    return [{ x, y, width, height, mark: headMark(box, state) }, ...rows].flatMap(({ mark, ...rect }) =>
      mark ? { ...rect, mark } : [],
    );
  });
}

export function markedEdges({ graph, layout, state }: Picture): { readonly edge: Edge; readonly stroke: Stroke }[] {
  return layout.edges
    .map((edge) => ({ edge, stroke: strokeOf(edge, graph, state) }))
    .filter(({ stroke }) => stroke.tone);
}
