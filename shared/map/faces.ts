import { keyOf } from '../model/resource';
import type { Network, Pool, Subnet } from '../model/topology';
import { count, formatNumber } from '../text/words';
import { serviceKey } from './cards';
import type { Element } from './elements';
import { type Item, isCard, isNetwork } from './graph';
import type { Box } from './layout/types';
import { blockerMark, GONE, type Mark, tallyMark, worstMark } from './marks';
import { rangesInBrief } from './text';
import type { ViewState } from './view';

/** What a box's head or a row says in one view. The window and the SVG file both draw this. */
export interface Face {
  readonly title: string;
  /** Address ranges, beside the title. */
  readonly aside?: string;
  /** The lines below the title. The mark follows them. */
  readonly notes: readonly string[];
  readonly mark?: Mark;
  /** A few words after the mark, which takes the place of the notes. */
  readonly detail?: string;
  readonly fill?: { readonly used: number; readonly usable: number };
  /** `struck`: it is deleted. `absent`: this view does not have it yet, and it only keeps its place. */
  readonly presence: 'present' | 'struck' | 'absent';
}

type Content = Partial<Pick<Face, 'aside' | 'notes' | 'fill'>>;

function joined(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function usageInWords({ used, usable }: NonNullable<Face['fill']>): string {
  return `${formatNumber(used)} of ${formatNumber(usable)}`;
}

export function fillOf({ used, usable }: Subnet): Face['fill'] {
  return used === undefined || !usable ? undefined : { used, usable };
}

/** From this share on, a subnet is shown as nearly full. */
export const NEARLY_FULL = 0.85;

function subnetContent(subnet: Subnet): Content {
  const exposure = subnet.isPublic ? 'public' : 'private';
  const links = joined([
    subnet.isPublic !== undefined && exposure,
    subnet.delegations.length > 0 && 'delegated',
    subnet.securityGroupId && 'NSG',
    subnet.routeTableId && 'routes',
    subnet.natGatewayId && 'NAT',
    subnet.serviceEndpoints.length > 0 && count(subnet.serviceEndpoints.length, 'endpoint'),
  ]);
  return { aside: rangesInBrief(subnet.ranges), notes: [links], fill: fillOf(subnet) };
}

function networkNotes({ ranges, region, subnets, peerings, partial }: Network): string[] {
  const size = `${count(subnets.length, 'subnet')}${partial ? ' known' : ''}`;
  return [
    joined([rangesInBrief(ranges), region, partial && 'read in part']),
    joined([size, peerings.length > 0 && count(peerings.length, 'peering')]),
  ];
}

function poolSize({ nodes, maxNodes }: Pool, before: Element | undefined): string {
  if (nodes === undefined) return 'size not known';
  const earlier = before?.kind === 'pool' ? before.value.nodes : undefined;
  const from = earlier !== undefined && earlier !== nodes ? `${formatNumber(earlier)} → ` : '';
  return joined([from + count(nodes, 'node'), maxNodes !== undefined && `up to ${formatNumber(maxNodes)}`]);
}

function contentOf(item: Item, element: Element | undefined, state: ViewState): Content {
  if (item.kind === 'stub' && isNetwork(item)) return { notes: [item.network.group, 'peer that was not read'] };
  if (element?.kind === 'subnet') return subnetContent(element.value);
  if (element?.kind === 'network') return { notes: networkNotes(element.value) };
  if (element?.kind === 'pool') return { notes: [item.note ?? '', poolSize(element.value, state.before(item.key))] };
  if (element?.kind === 'entry') return { notes: [element.value.description] };
  if (element?.kind === 'peering') return { notes: [joined([item.note, element.value.state])] };
  if (element?.kind === 'appliance') {
    return { notes: [joined([item.note, count(element.value.entries.length, 'entry', 'entries')])] };
  }
  return { notes: item.note ? [item.note] : [] };
}

function delegates(element: Element | undefined, key: string): boolean {
  const subnet = element?.kind === 'subnet' ? element.value : undefined;
  return subnet?.delegations.some((service) => serviceKey(keyOf(subnet.id), service) === key) ?? false;
}

const IN_TOPOLOGY = new Set<Item['kind']>(['network', 'subnet', 'peering', 'pool', 'appliance', 'entry']);

export function presenceOf(item: Item, state: ViewState): Face['presence'] {
  let [before, current] = [true, true];
  if (item.kind === 'service') {
    before = delegates(state.before(keyOf(item.id)), item.key);
    current = delegates(state.current(keyOf(item.id)), item.key);
  } else if (IN_TOPOLOGY.has(item.kind)) {
    before = state.before(item.key) !== undefined;
    current = state.current(item.key) !== undefined;
  }
  if (current) return 'present';
  return before ? 'struck' : 'absent';
}

/** An item's own mark. What is gone says so, even where no finding of its own does. */
export function markOn(item: Item, state: ViewState): Mark | undefined {
  if (item.kind === 'more' || item.kind === 'group') return tallyMark(item.findings, state);
  const mark = worstMark(state.findingsOf(item), state);
  if (presenceOf(item, state) === 'struck' && mark?.name !== 'delete' && mark?.name !== 'recreate') {
    return item.kind === 'service' ? { ...GONE, word: 'No longer delegated' } : GONE;
  }
  return mark ?? (isCard(item) ? blockerMark(item.blocks, state) : undefined);
}

function faceWith(item: Item, state: ViewState, mark: Mark | undefined, lines: number): Face {
  const element = state.current(item.key) ?? state.before(item.key) ?? state.ever(item.key);
  const { notes = [], ...content } = contentOf(item, element, state);
  const presence = presenceOf(item, state);
  if (presence === 'absent' && !mark) {
    return {
      title: item.name,
      aside: content.aside,
      notes: [state.view === 'now' ? 'not there yet' : 'not created'],
      presence,
    };
  }
  const deleted = state
    .findingsOf(item)
    .some((finding) => finding.effect === 'delete' && state.standing(finding) === 'stands');
  return {
    ...content,
    title: item.name,
    notes: notes.slice(0, mark ? lines - 1 : lines),
    mark,
    // A lost route is known by where it led, and a blocker by what it is.
    detail: mark && (item.kind === 'entry' || item.kind === 'occupant') ? notes[0] : undefined,
    presence: deleted && item.kind !== 'group' && item.kind !== 'more' ? 'struck' : presence,
  };
}

export function rowFace(item: Item, state: ViewState): Face {
  const face = faceWith(item, state, markOn(item, state), 1);
  return item.kind === 'peering' ? { ...face, aside: 'peering' } : face;
}

/** The mark of a box's head. A folded network carries the findings of all that it holds. */
export function headMark({ item, form }: Box, state: ViewState): Mark | undefined {
  const folded = form === 'folded' && isNetwork(item);
  return (folded ? tallyMark(item.within, state) : undefined) ?? markOn(item, state);
}

export function headFace(box: Box, state: ViewState): Face {
  const { item, form, part } = box;
  const face = faceWith(item, state, headMark(box, state), form === 'folded' || item.kind === 'pool' ? 2 : 1);
  if (!part || face.mark) return face;
  return { ...face, notes: [joined([...face.notes, `part ${part.number} of ${part.of}`])] };
}

/** All that a face says, as one phrase for a screen reader. */
export function faceInWords(item: Item, { title, aside, notes, mark, detail, fill }: Face): string {
  const kind = item.kind === 'subnet' || item.kind === 'network' ? `${item.kind} ` : '';
  const parts = [kind + title, aside, ...notes, mark?.word, detail, fill && `${usageInWords(fill)} addresses used`];
  return parts.filter(Boolean).join(', ');
}
