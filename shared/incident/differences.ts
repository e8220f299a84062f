import { linkOf } from '../azure/children';
import { childDeltas, deltaOf, differs } from '../azure/deltas';
import { describeChild } from '../azure/describe';
import { AZURE_TYPES } from '../azure/ids';
import { isDisruptive } from '../azure/rules/disruption';
import { controllerOf } from '../azure/rules/service-owned';
import { type Alteration, titleOf } from '../azure/rules/write';
import { isDetachment, labelsOf, lostInWords } from '../azure/settings';
import type { Claim } from '../model/finding';
import type { Resource } from '../model/resource';
import type { Snapshot } from '../model/snapshot';
import { capitalised } from '../text/words';

/**
 * How an Azure resource and its children differ between two states. A child that a partial reading lacks is left out,
 * and so are those that go or come with anything but a VNet.
 */
export function alterationsOf(
  initial: Snapshot,
  old: Resource | undefined,
  current: Resource | undefined,
): Alteration[] {
  const resource = old ?? current;
  if (!resource) return [];
  const root = deltaOf(resource.id, resource.type, old?.body, current?.body);
  const isInBoth = old !== undefined && current !== undefined;
  if (isInBoth && (old.known === 'identity' || current.known === 'identity')) return [];
  const children = isInBoth || resource.type === AZURE_TYPES.vnet ? childDeltas(root) : [];
  const certain = children.filter(({ before, after }) => (before || !old?.known) && (after || !current?.known));
  const own = differs(root) && !(isInBoth && (old.known || current.known)) ? [root] : [];
  return [...own, ...certain].map((delta) => ({ ...delta, root, original: delta.before, context: { initial } }));
}

export function claimsOf(alteration: Alteration): Claim[] {
  const { id, type, noun, list, before, after, changes } = alteration;
  const title = capitalised(titleOf(alteration));
  const body = before ?? after ?? {};
  if (!before || !after) {
    const description = list ? describeChild(type, body) : '';
    const subject = `${title}${description && ` (${description})`}`;
    const summary = description || noun;
    if (before)
      return [
        {
          effect: 'delete',
          resource: id,
          summary,
          message: `${subject} was deleted.`,
          writtenBy: controllerOf(alteration),
        },
      ];
    return [
      {
        effect: 'create',
        resource: id,
        summary,
        message: `${subject} was created.`,
        disruptive: isDisruptive(alteration),
      },
    ];
  }
  return changes.map((change): Claim => {
    const { property, noun: part } = change.setting;
    if (isDetachment(change) && !change.unknown) {
      return {
        effect: 'detach',
        resource: id,
        property,
        summary: lostInWords(change),
        message: `${title} lost its ${lostInWords(change)}.`,
      };
    }
    const [from, to] = [labelsOf(change.before), change.unknown ? 'a value that is not known' : labelsOf(change.after)];
    const message = `${title} changed its ${part} from ${from} to ${to}.`;
    return {
      effect: 'modify',
      resource: id,
      property,
      summary: `${part}: ${from} → ${to}`,
      message,
      disruptive: isDisruptive(alteration, change),
    };
  });
}

/** The remote VNet of a peering that an alteration deletes. */
export function lostPeerOf({ type, before, after }: Alteration): string | undefined {
  return type === AZURE_TYPES.peering && !after ? linkOf(before, 'remoteVirtualNetwork') : undefined;
}
