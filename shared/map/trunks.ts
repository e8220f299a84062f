import { groupBy } from '../model/group-by';
import { boundsOf, type Rect } from './layout/geometry';
import type { Edge } from './layout/types';

/** The straight stretches of an edge, as rectangles with no width or no height. A curve is one rectangle. */
export function segmentsOf({ points }: Edge): Rect[] {
  return points.slice(1).map((point, index) => boundsOf([points[index] ?? point, point]));
}

/** The stretches of right-angled edges, with those that overlap joined. A hub's hundred peerings become a few lines. */
export function trunksOf(edges: readonly Edge[]): Rect[] {
  const lines = groupBy(edges.flatMap(segmentsOf), ({ x, y, width }) => (width === 0 ? `x${x}` : `y${y}`));
  return [...lines.values()].flatMap((segments) => {
    const trunks: Rect[] = [];
    for (const segment of segments.sort((left, right) => left.x - right.x || left.y - right.y)) {
      const last = trunks.at(-1);
      const joins = last && segment.x <= last.x + last.width && segment.y <= last.y + last.height;
      if (joins) trunks[trunks.length - 1] = boundsOf([last, segment]);
      else trunks.push(segment);
    }
    return trunks;
  });
}
