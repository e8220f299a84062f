import { loadChange } from '../shared/engine/load-change';
import { completeTarget } from '../shared/engine/target';
import { touchedBy } from '../shared/engine/touched';
import type { ChangeInput } from '../shared/model/change';
import { keyOf } from '../shared/model/resource';
import { Snapshot } from '../shared/model/snapshot';
import { mergeStates } from '../shared/state/read-state';
import type { LiveSource, ReadControl } from './live-source';

/** A name can come from `reference()`, and so from what the last round read. */
const MOST_ROUNDS = 4;

/** The input, with what the change needs of each source in its state. Where it names its scopes, no other is read. */
export async function readForChange(
  sources: readonly LiveSource[],
  input: ChangeInput,
  control: ReadControl,
): Promise<ChangeInput> {
  const { operations } = await loadChange(input);
  const hasTarget = Boolean(input.options.subscription && input.options.resourceGroup);
  const namesItsScopes = hasTarget || operations.every(({ unresolved }) => !unresolved);
  const states = new Map<LiveSource, Snapshot>();
  for (const source of sources) {
    states.set(source, source.kind === 'azure' && namesItsScopes ? Snapshot.empty : await source.read(control));
  }

  const merged = (): Snapshot => mergeStates([input.state, ...states.values()].map((state) => state.data()));
  // Settled now, since reading again brings in peers from other groups.
  const options = completeTarget(input.options, merged());
  const azure = sources.find(({ kind }) => kind === 'azure');
  const fresh = new Set<string>();
  for (let round = 0; azure && round < MOST_ROUNDS; round++) {
    const touched = touchedBy(await loadChange({ ...input, options, state: merged() }));
    if (round > 0 && touched.ids.every((id) => fresh.has(keyOf(id)))) break;
    for (const id of touched.ids) fresh.add(keyOf(id));
    states.set(azure, await azure.reread(states.get(azure) ?? Snapshot.empty, touched, control));
  }
  return { ...input, options, state: merged() };
}
