import { textsAt } from '../../../shared/model/value';
import type { ArmChannel } from '../http/arm-channel';
import { listByPath } from '../http/sdk-calls';

/** Whether the account may read every resource of a type in a scope. */
export type Rights = (type: string) => boolean;

function matches(pattern: string, action: string): boolean {
  const parts = pattern.split('*').map((part) => part.replace(/\W/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 'i').test(action);
}

/**
 * Resource Graph and ARM's lists both leave out, without a word, what the account may not read. So a list proves that
 * something is absent only together with these rights. Undefined if Azure does not tell.
 */
export async function rightsIn(channel: ArmChannel, scope: string): Promise<Rights | undefined> {
  const { items: roles, failure } = await listByPath(
    channel,
    scope,
    'Microsoft.Authorization/permissions',
    '2022-04-01',
  );
  // Who may not even ask holds no role there.
  if (failure && failure.status !== 403) return undefined;
  return (type) =>
    roles.some((role) => {
      const lists = (key: string): boolean => textsAt(role, key).some((pattern) => matches(pattern, `${type}/read`));
      return lists('actions') && !lists('notActions');
    });
}
