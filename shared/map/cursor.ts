import type { Item } from './graph';
import { centreOf, type Point, type Rect } from './layout/geometry';
import { type Box, FRAME_TITLE_HEIGHT, type MapLayout } from './layout/types';

/** Something that the keyboard or the pointer can land on. */
export interface Stop extends Rect {
  readonly key: string;
  readonly item: Item;
  /** Set for the head of a box. */
  readonly box?: Box;
}

export function stopsOf({ frames, boxes }: MapLayout): Stop[] {
  const titles = frames.map(({ item, x, y }) => ({
    key: item.key,
    item,
    x,
    y,
    width: 240,
    height: FRAME_TITLE_HEIGHT,
  }));
  const inBoxes = boxes.flatMap((box): Stop[] => {
    const { key, item, x, y, width, headHeight, rows } = box;
    const head = { key, item, box, x, y, width, height: headHeight };
    return [head, ...rows.map((row) => ({ ...row, key: row.item.key, x: x + row.x, y: y + row.y }))];
  });
  return [...titles, ...inBoxes.filter(({ item }) => item.kind !== 'zone')];
}

function cheapest(stops: readonly Stop[], costOf: (stop: Stop) => number): Stop | undefined {
  let best: Stop | undefined;
  let least = Infinity;
  for (const stop of stops) {
    const cost = costOf(stop);
    if (cost < least) [best, least] = [stop, cost];
  }
  return best;
}

export function nearestStop(stops: readonly Stop[], { x, y }: Point): Stop | undefined {
  return cheapest(stops, (stop) => {
    return Math.hypot(
      Math.max(stop.x - x, 0, x - stop.x - stop.width),
      Math.max(stop.y - y, 0, y - stop.y - stop.height),
    );
  });
}

/** Going sideways costs this much more than going ahead. */
const DETOUR = 3;

/** The next stop in a direction, which is one of the four unit vectors. */
export function nextStop(stops: readonly Stop[], from: Rect, direction: Point): Stop | undefined {
  const start = centreOf(from);
  return cheapest(stops, (stop) => {
    const end = centreOf(stop);
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const touching = (direction.x === 0 ? from.height + stop.height : from.width + stop.width) / 2;
    const gap = dx * direction.x + dy * direction.y - touching;
    return gap < 0 ? Infinity : gap + DETOUR * Math.abs(direction.x === 0 ? dx : dy);
  });
}
