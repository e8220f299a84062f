import { displayName, LISTINGS, labelOf } from '../../aws/entries';
import type { Claim } from '../../model/finding';
import type { ChangeContext } from '../../model/platform';
import { nameOf } from '../../model/resource';
import type { Rule } from '../../model/rule';
import type { Snapshot } from '../../model/snapshot';
import { at, listAt, objectAt, type Path, textAt, type ValueObject } from '../../model/value';
import { listInWords } from '../../text/words';
import { vmPath } from '../admission/defaults';
import { pathText } from '../fields';
import { isAwsPool } from '../kinds';
import { idOf, kindOf, titleOf } from '../objects';
import { awsNetworkFor, subnetsPath } from '../placement/aws';
import {
  absence,
  describeFilters,
  filtersIn,
  idIn,
  type Lookup,
  outsiders,
  search,
  searchGap,
} from '../placement/aws-lookup';
import type { MachineGroup, PlacementProblem } from '../placement/groups';
import { place, subnetIdsIn } from '../placement/place';
import { REFERENCES } from '../references';

/** A group of machines once the whole change is applied, and as it was. */
export interface GroupChange extends ChangeContext {
  readonly group: MachineGroup;
  readonly previous: MachineGroup | undefined;
  /** The position of the operation that writes each id. */
  readonly positions: ReadonlyMap<string, number>;
}

function positionOf({ positions }: GroupChange, object: ValueObject | undefined): number | undefined {
  return object && positions.get(idOf(object));
}

function claimFor(change: GroupChange, { effect, path, inOwner, message, ...wording }: PlacementProblem): Claim {
  const { head, owner, infrastructure = head } = change.group;
  const own = positionOf(change, inOwner ? owner : infrastructure);
  return {
    effect,
    refused: effect === 'reject',
    resource: idOf(infrastructure),
    property: pathText(path),
    operation: own ?? positionOf(change, owner) ?? positionOf(change, infrastructure),
    path: own === undefined ? undefined : path,
    ...wording,
    message: head === infrastructure ? message : `${message} This concerns the machines of ${titleOf(head)}.`,
  };
}

/** What the change is not to blame for stays out: a doubt that it leaves as it was, or a fault of a group that it does not write. */
function* news(
  change: GroupChange,
  problem: PlacementProblem | undefined,
  old: PlacementProblem | undefined,
  isAsBefore: boolean,
): Iterable<Claim> {
  if (!problem) return;
  const claim = claimFor(change, problem);
  const isOld = isAsBefore && old?.message === problem.message;
  if (!isOld || (claim.refused && claim.operation !== undefined)) yield claim;
}

/** All that a group says about where its nodes go. */
function wishOf(group: MachineGroup | undefined): string {
  const { owner, infrastructure = {} } = group ?? {};
  const vm = objectAt(infrastructure, ...vmPath(infrastructure));
  const subnetNames = [vm, ...listAt(vm, 'networkInterfaces')].flatMap((part) => textAt(part, 'subnetName') || []);
  const zones = [vm.availabilityZones, vm.availabilityZoneSubnetType, at(owner, 'spec', 'failureDomains')];
  return JSON.stringify([at(infrastructure, ...subnetsPath(infrastructure)), subnetNames, zones]);
}

function checkPlacement(cloud: RegExp): (change: GroupChange) => Iterable<Claim> {
  return (change) => {
    const { group, previous, before, after } = change;
    if (!cloud.test(kindOf(group.infrastructure ?? {}))) return [];
    const old = previous && place(before, previous).problem;
    return news(change, place(after, group).problem, old, wishOf(previous) === wishOf(group));
  };
}

const awsPlacement: Rule<GroupChange> = {
  id: 'cluster-api/aws-placement',
  description:
    "A pool's subnets must exist and lie in its cluster's VPC. Its filters make one query over every VPC, with no fallback; each of its zones needs a subnet of the cluster.",
  evidence: 'documented',
  reference: REFERENCES.awsPlacement,
  check: checkPlacement(/^AWS/),
};

const azurePlacement: Rule<GroupChange> = {
  id: 'cluster-api/azure-placement',
  description:
    "A machine that names no subnet gets the only one of its role, and fails if there are several. A named one must be in its cluster's VNet and, for AKS, not be delegated.",
  evidence: 'documented',
  reference: REFERENCES.azureScope,
  check: checkPlacement(/^Azure/),
};

const infrastructureMissing: Rule<GroupChange> = {
  id: 'cluster-api/infrastructure-missing',
  description: 'A deployment, control plane or pool makes no machine until the infrastructure that it names exists.',
  evidence: 'documented',
  reference: REFERENCES.rotation,
  *check(change: GroupChange): Iterable<Claim> {
    const { group, previous, before, after } = change;
    const problem = group.infrastructure ? undefined : place(after, group).problem;
    // What a live group names exists, even if the state leaves it out.
    if (problem && problem.message !== (previous && place(before, previous).problem?.message))
      yield claimFor(change, problem);
  },
};

function securityGroupsPath(infrastructure: ValueObject): Path {
  const holder = kindOf(infrastructure).endsWith('Pool') ? ['spec', 'awsLaunchTemplate'] : vmPath(infrastructure);
  return [...holder, 'additionalSecurityGroups'];
}

function securityGroupProblem(state: Snapshot, group: MachineGroup): PlacementProblem | undefined {
  const { infrastructure = {} } = group;
  const path = securityGroupsPath(infrastructure);
  const references = listAt(infrastructure, ...path);
  const network = references.length > 0 ? awsNetworkFor(state, group) : undefined;
  if (!network?.vpcId) return undefined;
  const lookup: Lookup = { state, network, path, listing: LISTINGS.securityGroup };
  const own = Object.values(objectAt(network.owner, 'status', 'networkStatus', 'securityGroups')).map(idIn);
  const named = references.flatMap((reference) => idIn(reference) || []).filter((id) => !own.includes(id));
  // Unlike those of subnets, the filters of each entry are a query of their own.
  const queries = references.map(filtersIn);
  const hits = queries.flatMap((filters) => search(lookup, filters)).map(({ id }) => id);
  const foreign = outsiders(state, [...new Set([...named, ...hits])], network.vpcId);
  if (foreign.length === 0)
    return absence(lookup, named) ?? queries.map((filters) => searchGap(lookup, filters)).find(Boolean);
  const scope =
    hits.length > 0 ? ` The filters ${describeFilters(queries.flat())} search every VPC: add a vpc-id filter.` : '';
  const message = `Its nodes would get the security group ${listInWords(foreign)}, but the cluster ${network.cluster} is in ${labelOf(state, network.vpcId)}. The manifest is accepted, and AWS then refuses to launch them.${scope}`;
  return { effect: 'reject', path, summary: "a security group is outside the cluster's VPC", message };
}

const securityGroups: Rule<GroupChange> = {
  id: 'cluster-api/aws-security-groups',
  description: "Additional security groups are looked up in every VPC, and must lie in the cluster's.",
  evidence: 'documented',
  reference: REFERENCES.awsLaunchTemplates,
  check(change: GroupChange): Iterable<Claim> {
    const { group, previous, before, after } = change;
    return news(change, securityGroupProblem(after, group), previous && securityGroupProblem(before, previous), true);
  },
};

function describeSubnets(state: Snapshot, ids: readonly string[]): string {
  const describe = (id: string): string => {
    const isPublic = at(state.get(id)?.body, 'MapPublicIpOnLaunch') === true;
    return id.includes('/') ? nameOf(id) : `${isPublic ? 'the public ' : ''}${labelOf(state, id)}`;
  };
  return listInWords(ids.map(describe), 6);
}

function shortName(state: Snapshot, id: string): string {
  const subnet = state.get(id);
  return subnet ? displayName(subnet) : nameOf(id);
}

const SUBNETS_TO_COME = 'the private subnets that its cluster will make';

const landing: Rule<GroupChange> = {
  id: 'cluster-api/nodes-land',
  description:
    "Says where the nodes of a new or moved AWS pool land. Zones bring in the cluster's public subnets too, unless availabilityZoneSubnetType narrows them.",
  evidence: 'documented',
  reference: REFERENCES.awsPlacement,
  *check(change: GroupChange): Iterable<Claim> {
    const { group, previous, before, after } = change;
    const { head } = group;
    if (!isAwsPool(kindOf(head))) return;
    const placement = place(after, group);
    const ids = subnetIdsIn(placement);
    const old = previous ? subnetIdsIn(place(before, previous)) : [];
    const left = old.filter((id) => !ids.includes(id));
    if (placement.problem || (previous && left.length === 0 && ids.length === old.length)) return;
    const leaving =
      left.length > 0
        ? ` They no longer use ${describeSubnets(before, left)}, and those that run there may be replaced.`
        : '';
    const operation = positionOf(change, head);
    yield {
      effect: previous ? 'modify' : 'create',
      resource: idOf(head),
      property: previous && pathText(subnetsPath(head)),
      operation: operation ?? positionOf(change, group.owner),
      path: operation === undefined ? undefined : subnetsPath(head),
      disruptive: left.length > 0,
      summary: `nodes land in ${listInWords(ids.map((id) => shortName(after, id))) || SUBNETS_TO_COME}`,
      message: `The nodes of ${titleOf(head)} land in ${describeSubnets(after, ids) || SUBNETS_TO_COME}.${leaving}`,
    };
  },
};

export const groupRules: readonly Rule<GroupChange>[] = [
  awsPlacement,
  azurePlacement,
  infrastructureMissing,
  securityGroups,
  landing,
];
