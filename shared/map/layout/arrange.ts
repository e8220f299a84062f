import { addTo, sortBy } from '../collections';
import type { FoldedMap, Shown } from '../fold';
import { type MapGraph, rootKeyOf } from '../graph';
import { type Group, isGroup } from '../group';
import { aroundHub, type Block, type District, packed, tileBlock } from './districts';
import { findStars } from './stars';
import { foldedTile, looseTile, networkTiles } from './tiles';

/** The keys of two networks that should lie near each other. */
type Tie = readonly [string, string];

function networkKeysOf({ item }: Shown): string[] {
  return isGroup(item) ? item.networks.map(({ key }) => key) : [item.key];
}

function hasFindings({ item }: Shown): boolean {
  return (isGroup(item) ? item.findings : item.within).length > 0;
}

function blockOf(shown: Shown, ties: readonly Tie[]): Block {
  if (shown.form === 'frame') return arrangeMembers(shown.members, ties, [], shown.item);
  if (shown.form === 'folded') return tileBlock(foldedTile(shown.item));
  const blocks = networkTiles(shown.item, shown.rows, shown.cards).map(tileBlock);
  const [first] = blocks;
  return first && blocks.length === 1 ? first : packed(blocks);
}

/** Hubs get their spokes around them at every level: among networks, among groups and among subscriptions. */
function arrangeMembers(all: readonly Shown[], ties: readonly Tie[], loose: readonly Block[], group?: Group): District {
  // What changes comes first, so that it lies together and next to its hub.
  const members = sortBy(all, (member) => (hasFindings(member) ? 0 : 1));
  const holders = new Map(members.flatMap((member) => networkKeysOf(member).map((key) => [key, member] as const)));
  const inside = new Map<Shown, Tie[]>();
  const between: [Shown, Shown][] = [];
  for (const tie of ties) {
    const [from, to] = [holders.get(tie[0]), holders.get(tie[1])];
    if (from && from === to) addTo(inside, from, tie);
    else if (from && to) between.push([from, to]);
  }
  const block = (member: Shown): Block => blockOf(member, inside.get(member) ?? []);
  const stars = sortBy(findStars(members, between), ({ hub, spokes }) => {
    return ([hub, ...spokes].some(hasFindings) ? 0 : 2) + (spokes.length > 0 ? 0 : 1);
  });
  const [only] = stars;
  if (only?.spokes.length && stars.length === 1 && loose.length === 0) {
    return aroundHub(block(only.hub), only.spokes.map(block), group);
  }
  const blocks = stars.map(({ hub, spokes }) =>
    spokes.length > 0 ? aroundHub(block(hub), spokes.map(block)) : block(hub),
  );
  return packed([...blocks, ...loose], group);
}

export function arrange(graph: MapGraph, { members, loose }: FoldedMap): District {
  const ties = graph.links
    .map(({ from, to }): Tie => [rootKeyOf(graph, from), rootKeyOf(graph, to)])
    .filter(([from, to]) => from !== to);
  return arrangeMembers(members, ties, loose.map(looseTile).map(tileBlock));
}
