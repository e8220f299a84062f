import type { Snapshot } from '../../model/snapshot';
import { type Admission, admit } from '../admission/admission';
import { idOf, toResource } from '../objects';
import type { Draft, Handle } from './draft';

/** What each kind of mend works with. */
export interface Workbench {
  readonly draft: Draft;
  /** The live state. */
  readonly state: Snapshot;
  /** What machines have put into their owners' new templates so far, as JSON, by owner and field. */
  readonly movedValues: Map<string, string>;
}

export function admissionOf({ draft, state }: Workbench, handle: Handle): Admission {
  return admit(draft.object(handle), state);
}

export function handleOf({ draft }: Workbench, id: string | undefined): Handle | undefined {
  return draft.handles().findLast((handle) => idOf(draft.object(handle)) === id);
}

/** The state if the draft were applied as it now stands. */
export function draftState(bench: Workbench): Snapshot {
  return bench.state.with(bench.draft.handles().map((handle) => toResource(admissionOf(bench, handle).after)));
}
