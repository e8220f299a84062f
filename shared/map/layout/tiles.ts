import { groupBy, maxOf, sortBy } from '../collections';
import type { ShownCard } from '../fold';
import type { Item, NetworkItem } from '../graph';
import { monoWidth, rangesInBrief, TYPE, textWidth } from '../text';
import { boundsOf, type Size } from './geometry';
import type { Box, Row } from './types';

/** A box with the cards beside it, placed within the tile. Its left side and the strip right of its head are clear. */
export interface Tile extends Size {
  readonly boxes: readonly Box[];
}

const HEAD = 52;
const PADDING = 8;
const GAP = 6;
const ROW_HEIGHTS: Partial<Record<Item['kind'], number>> = { zone: 16, more: 26, entry: 42 };
const ROW_HEIGHT = 48;
const FOLDED_HEIGHT = 72;
const POOL_HEIGHT = 64;
const ROWS_IN_A_PART = 40;

function within(width: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, Math.ceil(width / 4) * 4));
}

function stackRows(items: readonly Item[], top: number, width: number, gap: number): Row[] {
  let y = top;
  return items.map((item) => {
    const row = { item, x: PADDING, y, width: width - 2 * PADDING, height: ROW_HEIGHTS[item.kind] ?? ROW_HEIGHT };
    y += row.height + gap;
    return row;
  });
}

function heightWith(rows: readonly Row[], headHeight: number): number {
  const last = rows.at(-1);
  return last ? last.y + last.height + PADDING : headHeight;
}

function cardWidth({ card, rows }: ShownCard): number {
  const text = Math.max(textWidth(card.name, TYPE.title), textWidth(card.note ?? '', TYPE.note));
  const least = card.findings.length > 0 ? 212 : 168;
  return within(text + 26, rows.length > 0 ? 256 : least, 260);
}

function cardBox({ card, rows: items }: ShownCard, x: number, y: number, width: number): Box {
  const headHeight = card.kind === 'pool' ? POOL_HEIGHT : (ROW_HEIGHTS[card.kind] ?? ROW_HEIGHT);
  const rows = stackRows(items, headHeight, width, 3);
  const height = heightWith(rows, headHeight);
  return { key: card.key, item: card, form: 'card', x, y, width, height, headHeight, rows };
}

function tileOf(boxes: readonly Box[]): Tile {
  const { width, height } = boundsOf(boxes);
  return { width, height, boxes };
}

export function looseTile(card: ShownCard): Tile {
  return tileOf([cardBox(card, 0, 0, cardWidth(card))]);
}

/** Folded neighbours share one width, so that their columns are tidy. */
export function foldedWidth(items: readonly Item[]): number {
  return within(maxOf(items, ({ name }) => textWidth(name, TYPE.heading)) + 56, 232, 288);
}

export function foldedTile(item: Item, width: number): Tile {
  const height = FOLDED_HEIGHT;
  return tileOf([{ key: item.key, item, form: 'folded', x: 0, y: 0, width, height, headHeight: height, rows: [] }]);
}

/** Puts each card level with one of its rows, the least crowded, or as near below as there is room. */
function cardsBeside(box: Box, cards: readonly ShownCard[]): Box[] {
  const rowTops = new Map(box.rows.map(({ item, y }) => [item.key, y]));
  const crowd = new Map<number, number>();
  const wishes = cards.map((shown) => {
    const tops = shown.card.subnetKeys.flatMap((key) => rowTops.get(key) ?? []);
    const [top = box.height - ROW_HEIGHT - PADDING] = sortBy(tops, (y) => (crowd.get(y) ?? 0) * box.height + y);
    crowd.set(top, (crowd.get(top) ?? 0) + 1);
    return { shown, top: top - (shown.card.kind === 'pool' ? (POOL_HEIGHT - ROW_HEIGHT) / 2 : 0) };
  });
  const width = maxOf(cards, cardWidth);
  let free = HEAD - PADDING;
  // A table with its entries is tall, and would push a blocker away from its subnet. It goes last.
  const ordered = sortBy(wishes, ({ shown, top }) => top + (shown.rows.length > 0 ? box.height : 0));
  const placed = ordered.map(({ shown, top }) => {
    const card = cardBox(shown, 0, Math.max(top, free), width);
    free = card.y + card.height + GAP;
    return { card, drift: card.y - top };
  });
  // Steep curves need a wider gutter to be told apart.
  const gutter = within(maxOf(placed, ({ drift }) => drift) / 4 + 24, 40, 80);
  return placed.map(({ card }) => ({ ...card, x: box.width + gutter }));
}

function networkWidth(network: NetworkItem, rows: readonly Item[]): number {
  const keys = new Set(rows.map(({ key }) => key));
  const widest = maxOf(
    network.subnets.filter(({ key }) => keys.has(key)),
    ({ name, subnet }) => textWidth(name, TYPE.title) + monoWidth(rangesInBrief(subnet.ranges), TYPE.note) + 50,
  );
  return within(Math.max(widest, textWidth(network.name, TYPE.heading) + 60), 316, 440);
}

/** One tile, or several for a network whose rows would make a tower. */
export function networkTiles(item: NetworkItem, items: readonly Item[], cards: readonly ShownCard[]): Tile[] {
  const width = networkWidth(item, items);
  const parts = Math.max(1, Math.ceil(items.length / ROWS_IN_A_PART));
  const length = Math.ceil(items.length / parts);
  const partOf = new Map(items.map(({ key }, index) => [key, Math.floor(index / length)]));
  const cardsByPart = groupBy(cards, ({ card }) => card.subnetKeys.flatMap((key) => partOf.get(key) ?? [])[0] ?? 0);
  return Array.from({ length: parts }, (_, index) => {
    const rows = stackRows(items.slice(index * length, (index + 1) * length), HEAD, width, GAP);
    const key = index === 0 ? item.key : `part:${index}:${item.key}`;
    const part = parts > 1 ? { number: index + 1, of: parts } : undefined;
    const height = heightWith(rows, HEAD);
    const box: Box = { key, item, form: 'open', x: 0, y: 0, width, height, headHeight: HEAD, rows, part };
    return tileOf([box, ...cardsBeside(box, cardsByPart.get(index) ?? [])]);
  });
}

/** Edges meet every network's head at this height, so that those between neighbours are straight. */
export const HEAD_PORT = HEAD / 2;
