/**
 * The map is laid out like a town. A district is a row of columns, each a stack of blocks. A street runs down both
 * sides of every column, and one avenue runs across them all. Edges keep to streets and avenues, so none can run
 * through a box, and finding a route takes no search.
 */
import { maxOf, sumOf } from '../collections';
import type { Group } from '../group';
import type { Size } from './geometry';
import type { Tile } from './tiles';
import { FRAME_TITLE_HEIGHT } from './types';

/** The middle line of a street or an avenue, and the room across it. */
export interface Road {
  readonly at: number;
  readonly room: number;
}

interface Plot extends Size {
  /** Within its district while that is arranged, and on the map once all are. */
  x: number;
  y: number;
  district?: District;
  column: number;
}

export interface TileBlock extends Plot {
  readonly tile: Tile;
}

export interface District extends Plot {
  readonly blocks: readonly Block[];
  /** Street `n` is left of column `n`. Roads are placed within the district. */
  readonly streets: readonly Road[];
  readonly avenue: Road;
  readonly group?: Group;
}

export type Block = TileBlock | District;

const STREET = 56;
const OUTER_STREET = 22;
const AVENUE = 32;
const NARROW_AVENUE = 8;
const GAP = 20;
/** Width over height: about that of the pane. */
const ASPECT = 1.6;

export function tileBlock(tile: Tile): TileBlock {
  return { tile, width: tile.width, height: tile.height, x: 0, y: 0, column: 0 };
}

/** Fills columns in order, to about equal heights. */
function intoColumns(blocks: readonly Block[], columns: number): Block[][] {
  const share = sumOf(blocks, ({ height }) => height + GAP) / columns;
  const filled: Block[][] = [];
  let room = 0;
  for (const block of blocks) {
    if (filled.length === 0 || (block.height / 2 > room && filled.length < columns)) {
      filled.push([]);
      room = Math.max(room, 0) + share;
    }
    filled.at(-1)?.push(block);
    room -= block.height + GAP;
  }
  return filled;
}

function columnsFor(blocks: readonly Block[]): number {
  const area = sumOf(blocks, ({ width, height }) => (width + STREET) * (height + GAP));
  const tall = Math.max(
    Math.sqrt(area / ASPECT),
    maxOf(blocks, ({ height }) => height),
  );
  return Math.max(1, Math.round(sumOf(blocks, ({ height }) => height + GAP) / tall));
}

/** Stacks a column outwards from the avenue, which lies at 0: downwards, or on whichever side is shorter. */
function stack(column: readonly Block[], avenue: number, bothSides: boolean): void {
  let above = 0;
  let below = 0;
  for (const block of column) {
    if (bothSides && above + block.height / 2 < below) {
      block.y = -avenue / 2 - above - block.height;
      above += block.height + GAP;
    } else {
      block.y = avenue / 2 + below;
      below += block.height + GAP;
    }
  }
}

function districtOf(columns: readonly (readonly Block[])[], hubColumn: number | undefined, group?: Group): District {
  const blocks = columns.flat();
  const avenue = blocks.length > 1 ? AVENUE : NARROW_AVENUE;
  const streets: Road[] = [{ at: OUTER_STREET / 2, room: OUTER_STREET }];
  let x = OUTER_STREET;
  for (const [index, column] of columns.entries()) {
    const width = maxOf(column, (block) => block.width);
    const facesRight = hubColumn !== undefined && index < hubColumn;
    stack(column, avenue, hubColumn !== undefined);
    for (const block of column) Object.assign(block, { column: index, x: facesRight ? x + width - block.width : x });
    const room = index === columns.length - 1 ? OUTER_STREET : STREET;
    streets.push({ at: x + width + room / 2, room });
    x += width + room;
  }
  const avenueAt =
    Math.max(
      avenue / 2,
      maxOf(blocks, ({ y }) => -y),
    ) + (group ? FRAME_TITLE_HEIGHT : 0);
  for (const block of blocks) block.y += avenueAt;
  const height = maxOf(blocks, (block) => block.y + block.height) + (group ? OUTER_STREET : 0);
  const place = { x: 0, y: 0, column: 0, width: x, height };
  const district: District = { ...place, blocks, streets, avenue: { at: avenueAt, room: avenue }, group };
  for (const block of blocks) block.district = district;
  return district;
}

export function packed(blocks: readonly Block[], group?: Group): District {
  return districtOf(intoColumns(blocks, columnsFor(blocks)), undefined, group);
}

/** The hub has the middle column to itself. The first spokes are nearest to it. */
export function aroundHub(hub: Block, spokes: readonly Block[], group?: Group): District {
  const columns = intoColumns(spokes, 2 * Math.max(1, Math.round(columnsFor(spokes) / 2)));
  const right = columns.filter((_, index) => index % 2 === 0);
  const left = columns.filter((_, index) => index % 2 === 1);
  return districtOf([...left.toReversed(), [hub], ...right], left.length, group);
}
