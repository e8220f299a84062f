import type { AzureAccount } from '../../shared/api/connect';
import { isWithin } from '../../shared/model/resource';

export function scopeOf(subscription: string): string {
  return `/subscriptions/${subscription}`;
}

/** What was read last time, as far as it is still visible, or else everything. */
export function firstChoice({ chosen, subscriptions }: Pick<AzureAccount, 'chosen' | 'subscriptions'>): string[] {
  const all = subscriptions.map(({ id }) => scopeOf(id));
  const kept = chosen.filter((scope) => all.some((subscription) => isWithin(scope, subscription)));
  return kept.length > 0 ? kept : all;
}

/** Turns scopes on or off. A subscription takes the place of its groups, and a group that of its subscription. */
export function choose(chosen: readonly string[], scopes: readonly string[], on: boolean): string[] {
  const others = chosen.filter((old) => !scopes.some((scope) => isWithin(old, scope) || isWithin(scope, old)));
  return on ? [...others, ...scopes] : others;
}
