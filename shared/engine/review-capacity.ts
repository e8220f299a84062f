import { parseArmId } from '../azure/ids';
import { capacityRules } from '../capacity/rules';
import type { Observation } from '../model/finding';
import type { ChangeContext } from '../model/platform';
import { keyOf } from '../model/resource';
import { runRules } from '../model/rule';
import type { Pool } from '../model/topology';
import { sameText } from '../model/value';
import { poolsOf, subnetOf } from './platforms';

/** True if `id` is the pool, under any of its names, or the AKS cluster that lists it. */
function holdsPool(id: string, pool: Pool): boolean {
  return [pool.id, ...pool.aliases].some((poolId) => sameText(poolId, id) || sameText(parseArmId(poolId)?.rootId, id));
}

function operationOf(pool: Pool, { change }: ChangeContext): number | undefined {
  const own = change.operations.findLastIndex(({ id }) => holdsPool(id, pool));
  return own >= 0 ? own : undefined;
}

/** Checks each pool that the change creates or alters. */
export function reviewCapacity(context: ChangeContext, unexamined: readonly string[]): Observation[] {
  const { before, after } = context;
  const altersPools = [...after.changes.values()].some(
    (resource) => resource && !resource.type.startsWith('microsoft.network/'),
  );
  if (!altersPools) return [];
  const [livePools, pools] = [poolsOf(before), poolsOf(after)];
  const liveByKey = new Map(
    livePools.flatMap((pool) => [pool.id, ...pool.aliases].map((id) => [keyOf(id), pool] as const)),
  );
  return pools.flatMap((pool) => {
    const live = [pool.id, ...pool.aliases].map((id) => liveByKey.get(keyOf(id))).find(Boolean);
    if (JSON.stringify(pool) === JSON.stringify(live)) return [];
    const isUnexamined = unexamined.some((id) => holdsPool(id, pool));
    const change = {
      pool,
      live,
      pools,
      livePools,
      unexamined: isUnexamined,
      subnet: (id: string) => subnetOf(after, id),
    };
    const operation = operationOf(pool, context);
    return runRules(capacityRules, change).map((observation) => ({ ...observation, operation }));
  });
}
