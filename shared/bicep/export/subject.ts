import type { ExpandedResource } from '../../arm/expansion';
import type { Path } from '../../model/value';
import type { Origin, Turn } from '../origin';
import type { Printable } from '../syntax/print';
import type { Place } from '../trace';

/** A resource of the change, with where it was written. */
export interface Subject {
  readonly resource: ExpandedResource;
  readonly origin: Origin;
  /** The other resources that the same declaration yields, in other turns of a loop or other calls of a module. */
  readonly siblings: readonly ExpandedResource[];
}

/** What is to be done at some path. An `append` has a list of the items to add. */
export type Wish =
  { readonly action: 'set'; readonly value: Printable } | { readonly action: 'append'; readonly value: Printable[] };

export interface Request {
  readonly path: Path;
  readonly wish: Wish;
}

/** Bicep source, or a turn of a loop that only its position tells from the others. */
export type Condition = string | Pick<Turn, 'loop' | 'index'>;

/** A wish at the place where it is to be written. It applies only where all of `guard` holds. */
export interface Placement {
  readonly place: Place;
  readonly wish: Wish;
  readonly guard: readonly Condition[];
}
