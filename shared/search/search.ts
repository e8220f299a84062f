import { keyOf } from '../model/resource';
import type { Topology } from '../model/topology';
import { type Cidr, contains, overlaps, parseCidr } from '../net/cidr';
import { errorIn, type KnownError } from './errors';
import { type IndexedPlace, type Place, type PlaceIndex, placesOf } from './places';

export interface SearchResult {
  /** The best first. */
  readonly places: readonly Place[];
  readonly error?: KnownError;
}

const MOST_PLACES = 50;
const LONGEST_QUERY = 20_000;
/** More words than this are a pasted message, not a name. */
const MOST_TYPED_WORDS = 4;

/** What holds the address, the narrowest first; then what else overlaps the range. */
function byAddress({ all }: PlaceIndex, wanted: Cidr): IndexedPlace[] {
  const fit = ({ ranges }: IndexedPlace): number =>
    Math.max(-1, ...ranges.filter((range) => contains(range, wanted)).map((range) => range.prefixLength));
  return all
    .filter(({ ranges }) => ranges.some((range) => overlaps(range, wanted)))
    .sort((left, right) => fit(right) - fit(left));
}

/** The place with this id or, for a part such as an IP configuration, with the nearest id above it. */
function byId(index: PlaceIndex, id: string): IndexedPlace | undefined {
  const segments = keyOf(id).split('/');
  return segments
    .map((_, dropped) => index.byId.get(segments.slice(0, segments.length - dropped).join('/')))
    .find(Boolean);
}

function byName({ all }: PlaceIndex, words: readonly string[]): IndexedPlace[] {
  function rank({ nameKey }: IndexedPlace): number {
    const tests = [
      words.includes(nameKey),
      words.some((word) => nameKey.startsWith(word)),
      words.some((word) => nameKey.includes(word)),
      true,
    ];
    return tests.findIndex(Boolean);
  }

  const found = all.filter(({ nameKey, contextKey }) =>
    words.every((word) => nameKey.includes(word) || contextKey.includes(word)),
  );
  return found
    .map((place) => ({ place, rank: rank(place) }))
    .sort((left, right) => left.rank - right.rank)
    .map(({ place }) => place);
}

/** What a message speaks of. A subnet comes first, with the occupants that the message names. */
function mentionedIn(index: PlaceIndex, text: string): Place[] {
  const ids = text.match(/\/subscriptions\/[^\s"'\\,;)\]]+|\b(?:subnet|vpc|sg)-[0-9a-f]{8,17}\b/gi) ?? [];
  const words = new Set(
    keyOf(text)
      .split(/[^\p{L}\d_.-]+/u)
      .map((word) => word.replace(/\.+$/, '')),
  );
  const exact = ids.flatMap((id) => byId(index, id.replace(/\.+$/, '')) ?? []);
  const named = index.all.filter(({ nameKey }) => words.has(nameKey));
  const subjects = new Set([...exact, ...named]);

  function support(place: IndexedPlace): number {
    const occupants = [...subjects].filter((other) => other !== place && other.selectId === place.id);
    const contextNamed = place.contextKey.split(' · ').filter((part) => words.has(part)).length;
    return (
      4 * Number(exact.includes(place)) +
      5 * Math.min(1, occupants.length) +
      contextNamed +
      2 * Number(place.kind === 'subnet')
    );
  }

  return [...subjects]
    .slice(0, 10 * MOST_PLACES)
    .map((place) => ({ place, support: support(place) }))
    .sort((left, right) => right.support - left.support)
    .map(({ place }) => {
      const occupants =
        place.kind === 'subnet'
          ? [...subjects].filter((other) => other !== place && (other.selectId === place.id || exact.includes(other)))
          : [];
      return occupants.length > 0 ? { ...place, relatedIds: occupants.map(({ id }) => id) } : place;
    });
}

function placesFor(index: PlaceIndex, query: string, isError: boolean): Place[] {
  const range = parseCidr(query);
  if (range) return byAddress(index, range);
  const exact = /\s/.test(query) ? undefined : byId(index, query);
  if (exact) return [exact];
  const words = keyOf(query)
    .split(/[\s/]+/)
    .filter(Boolean);
  return isError || words.length > MOST_TYPED_WORDS ? mentionedIn(index, query) : byName(index, words);
}

/** Finds a name, a resource id, an address or a range, or what a pasted error speaks of, in each topology. */
export function search(topologies: readonly Topology[], text: string): SearchResult {
  const query = text.trim().slice(0, LONGEST_QUERY);
  if (query === '') return { places: [] };
  const error = errorIn(query);
  const found = topologies.flatMap((topology) =>
    placesFor(placesOf(topology), query, error !== undefined).slice(0, MOST_PLACES),
  );
  const places = found.filter(({ id }, index) => found.findIndex((other) => keyOf(other.id) === keyOf(id)) === index);
  return { error, places: places.slice(0, MOST_PLACES) };
}
