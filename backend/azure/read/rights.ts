import { at, objectsAt, textsAt, type ValueObject } from '../../../shared/model/value';
import type { ArmChannel } from '../http/arm-channel';
import { asFailure, nextLinkOf } from '../http/sdk-calls';

/** Whether the account may read every resource of a type in a scope. */
export type Rights = (type: string) => boolean;

const MOST_PAGES = 20;

function matches(pattern: string, action: string): boolean {
  const parts = pattern.split('*').map((part) => part.replace(/\W/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 'i').test(action);
}

async function rolesIn(channel: ArmChannel, scope: string): Promise<ValueObject[] | undefined> {
  const roles: ValueObject[] = [];
  let link: string | undefined =
    `${encodeURI(scope)}/providers/Microsoft.Authorization/permissions?api-version=2022-04-01`;
  for (let pages = 0; link; pages += 1) {
    const page: ValueObject = await channel.get(link);
    if (!Array.isArray(at(page, 'value')) || pages === MOST_PAGES) return undefined;
    roles.push(...objectsAt(page, 'value'));
    link = nextLinkOf(page);
  }
  return roles;
}

/**
 * Resource Graph and ARM's lists both leave out, without a word, what the account may not read. So a list proves that
 * something is absent only together with these rights. Undefined if Azure does not tell.
 */
export async function rightsIn(channel: ArmChannel, scope: string): Promise<Rights | undefined> {
  const roles = await rolesIn(channel, scope).catch(asFailure);
  if (!Array.isArray(roles)) return undefined;
  return (type) =>
    roles.some((role) => {
      const lists = (key: string): boolean => textsAt(role, key).some((pattern) => matches(pattern, `${type}/read`));
      return lists('actions') && !lists('notActions');
    });
}
