import type { Rule } from '../../model/rule';
import type { Snapshot } from '../../model/snapshot';
import type { Peering } from '../../model/topology';
import { sameText } from '../../model/value';
import { formatCidr, parseCidrs } from '../../net/cidr';
import { linkOf } from '../children';
import { AZURE_TYPES } from '../ids';
import { addressSpaceOf, peeringsOf } from '../topology';
import { firstOverlap } from './address-space';
import { REFERENCES } from './references';
import { namesOf, refusedBy, rejection, type Write } from './write';

/** The peering of the remote VNet that points back. */
export function otherSideOf(state: Snapshot, vnetId: string, remoteId: string | undefined): Peering | undefined {
  return peeringsOf(state.get(remoteId ?? '')).find((peering) => sameText(peering.remoteId, vnetId));
}

/** The remote VNet of a peering that this write creates, or creates again. */
function newRemoteOf({ type, before, after, removal }: Write): string | undefined {
  return type === AZURE_TYPES.peering && (!before || removal) ? linkOf(after, 'remoteVirtualNetwork') : undefined;
}

const remoteDisconnected: Rule<Write> = {
  id: 'azure/remote-peering-disconnected',
  description:
    'Deleting one side of a peering, or its VNet, leaves the other side Disconnected. Creating the lost side again is refused with `RemotePeeringIsDisconnected` until the other side has been deleted too.',
  evidence: 'reported',
  reference: REFERENCES.disconnectedPeering,
  *check(write) {
    const remoteId = newRemoteOf(write);
    const otherSide = otherSideOf(write.context.state, write.root.id, remoteId);
    if (!remoteId || !otherSide || !(write.removal || sameText(otherSide.state, 'Disconnected'))) return;
    const isRenewed = write.context.change.operations.some(
      ({ id, action }) => action !== 'write' && (sameText(id, otherSide.id) || sameText(id, remoteId)),
    );
    if (isRenewed) return;
    const refusal = {
      errorCode: 'RemotePeeringIsDisconnected',
      blockedBy: [otherSide.id],
      summary: `${otherSide.name} is Disconnected`,
      reason: `the other side, ${otherSide.name} in ${namesOf([remoteId])}, is Disconnected. Delete it first, with "az network vnet peering delete --ids ${otherSide.id}", then create both sides.`,
    };
    const replaced = {
      effect: 'recreate',
      resource: write.id,
      summary: '',
      message: `The peering ${write.name} is deleted, and then created again.`,
    } as const;
    yield write.removal ? refusedBy(replaced, refusal) : rejection(write, undefined, refusal);
  },
};

const peeredOverlap: Rule<Write> = {
  id: 'azure/peering-overlap',
  description: 'Two VNets whose address spaces overlap cannot be peered: Azure answers `VnetAddressSpacesOverlap`.',
  evidence: 'reported',
  reference: REFERENCES.peeredAddressSpace,
  *check(write) {
    const remoteId = newRemoteOf(write);
    if (!remoteId || write.after === undefined) return;
    const remoteSpace = parseCidrs(addressSpaceOf(write.context.state.get(remoteId)?.body));
    const clash = firstOverlap(parseCidrs(addressSpaceOf(write.root.after)), remoteSpace);
    if (!clash) return;
    yield rejection(write, undefined, {
      errorCode: 'VnetAddressSpacesOverlap',
      blockedBy: [remoteId],
      summary: `overlaps ${namesOf([remoteId])}`,
      reason: `${formatCidr(clash)} of ${write.root.name} overlaps the address space of ${namesOf([remoteId])}.`,
    });
  },
};

export const peeringRules: readonly Rule<Write>[] = [remoteDisconnected, peeredOverlap];
