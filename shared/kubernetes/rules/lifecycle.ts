import type { Claim } from '../../model/finding';
import type { Rule } from '../../model/rule';
import { flagAt, numberAt, Unknown } from '../../model/value';
import { count, listInWords } from '../../text/words';
import type { Admission } from '../admission/admission';
import { hasStuckFields } from '../admission/frozen-fields';
import { type Difference, differences, keysOf, pathOf, pathText } from '../fields';
import { hasRules, isAwsPool, namespaceScope, typeOfKind } from '../kinds';
import { lastAppliedOf } from '../merge';
import { namespaceOf, readCommand, titleOf, versionOf } from '../objects';
import { REFERENCES } from '../references';
import { describeDifferences } from './claims';

export interface Application extends Admission {
  readonly assumeNew: boolean;
}

function isProvenNew({ kind, manifest, state, assumeNew }: Application): boolean {
  return assumeNew || state.covers(namespaceScope(namespaceOf(manifest)), typeOfKind(kind));
}

export const notRead: Rule<Application> = {
  id: 'cluster-api/not-read',
  description:
    'An object may exist although the state lacks it: when its namespace was not read, or its kind was not and has frozen fields.',
  evidence: 'documented',
  reference: REFERENCES.apply,
  *check(application: Application): Iterable<Claim> {
    const { id, kind, manifest, live, state } = application;
    if (live || isProvenNew(application)) return;
    const namespace = namespaceOf(manifest);
    const here = state.coverage.filter(
      ({ scope }) => scope === namespaceScope(namespace) || scope === namespaceScope(undefined),
    );
    const problem = here.find(({ type }) => type === typeOfKind(kind))?.problem;
    if (!problem && here.some((entry) => !entry.problem) && !hasStuckFields(kind)) return;
    const cause = problem ?? `The state holds no ${kind} of the namespace ${namespace}.`;
    yield {
      effect: 'unknown',
      resource: id,
      summary: 'the live object was not read',
      message: `It is not known whether ${titleOf(manifest)} exists. ${cause} Add the output of \`${readCommand(kind, namespace)}\` to the state, or use --assume-new ${id}.`,
    };
  },
};

/** The edits to `spec`, without the values that a webhook makes up. */
function specEdits({ before, after }: Admission): Difference[] {
  return before ? differences(before, after, ['spec']).filter(({ next }) => !(next instanceof Unknown)) : [];
}

/** Of kinds whose rules are known only in part, the fields of `spec` that are free to change. */
const FREE_FIELDS = new Map([
  ['AWSMachine', ['additionalTags', 'additionalSecurityGroups', 'providerID', 'instanceID']],
  ['AzureManagedControlPlane', ['additionalTags', 'version']],
]);

/** Why a change to this field of `spec` cannot be judged, if it cannot. */
function gapIn({ kind, before }: Admission, field: string | number | undefined): string | undefined {
  if (kind === 'Cluster' && field === 'topology') return 'how a ClusterClass turns that into machines and subnets';
  const isFree = !before || (FREE_FIELDS.get(kind)?.includes(String(field)) ?? true);
  return hasRules(kind) && isFree ? undefined : `what the webhook and the controller of ${kind} make of that`;
}

export const rulesNotKnown: Rule<Application> = {
  id: 'cluster-api/rules-not-known',
  description:
    'What a ClusterClass, an AzureASOManaged kind or the kinds of another provider do with a change is not known. Nor is it for most edits to an AWSMachine or an AzureManagedControlPlane.',
  evidence: 'documented',
  reference: REFERENCES.apply,
  *check(application: Application): Iterable<Claim> {
    const { id, manifest, before, after } = application;
    const edits = specEdits(application).filter(({ path }) => gapIn(application, path[1]));
    const fields = before ? edits.map(({ path }) => path[1]) : [...keysOf(after.spec), undefined];
    const gap = fields.map((field) => gapIn(application, field)).find(Boolean);
    if (!gap) return;
    const event = before ? `would change ${describeDifferences(edits, 1)}` : 'is not in the state';
    yield {
      effect: 'unknown',
      resource: id,
      property: edits[0] && pathText(edits[0].path.slice(0, 2)),
      path: edits[0]?.path,
      summary: 'its rules are not known',
      message: `${titleOf(manifest)} ${event}. Subnetkeeper does not know ${gap}, so review it by hand.`,
    };
  },
};

const MACHINE_TEMPLATE = ['template.spec.failureDomain', 'template.spec.bootstrap.configRef.name'];
/** The fields below `spec` that replace machines. A new version or template does too, which the capacity rules report. */
const ROLLING_FIELDS = new Map([
  ['MachineDeployment', MACHINE_TEMPLATE],
  ['MachinePool', MACHINE_TEMPLATE],
  ['KubeadmControlPlane', []],
  ['AzureMachinePool', ['template.vmSize', 'template.image']],
  ['AWSMachinePool', ['awsLaunchTemplate']],
  ['AWSManagedMachinePool', ['awsLaunchTemplate', 'amiVersion']],
]);

function rollingEdits({ kind, manifest, before, after }: Admission): Difference[] {
  const fields = ROLLING_FIELDS.get(kind);
  if (!fields || !before || flagAt(after, 'spec', 'refreshPreferences', 'disable')) return [];
  const edits = fields.flatMap((field) => differences(before, after, ['spec', ...pathOf(field)]));
  // Only a fingerprint is kept, and the live one has defaults in it, so the manifest is compared with the last one.
  const lastApplied = kind === 'KubeadmControlPlane' ? lastAppliedOf(before) : undefined;
  return lastApplied ? [...edits, ...differences(lastApplied, manifest, ['spec', 'kubeadmConfigSpec'])] : edits;
}

export const rollout: Rule<Application> = {
  id: 'cluster-api/rollout',
  description:
    'A new bootstrap configuration, zone, size, image or launch template replaces the machines of a deployment, a control plane or a pool.',
  evidence: 'documented',
  reference: REFERENCES.rotation,
  *check(application: Application): Iterable<Claim> {
    const { id, manifest, before } = application;
    const edits = rollingEdits(application);
    const [first] = edits;
    if (!first) return;
    const replicas = numberAt(before, 'spec', 'replicas') ?? numberAt(before, 'status', 'replicas');
    const machines = replicas === undefined ? 'its machines' : count(replicas, 'machine');
    const changes = listInWords(edits.map((edit) => describeDifferences([edit], Math.max(1, edit.path.length - 2))));
    yield {
      effect: 'modify',
      resource: id,
      property: pathText(first.path),
      path: first.path,
      disruptive: replicas !== 0,
      summary: `rolls ${machines}`,
      message: `${titleOf(manifest)} changes ${changes}, which replaces ${machines}.`,
    };
  },
};

export const applied: Rule<Application> = {
  id: 'cluster-api/applied',
  description:
    'kubectl apply creates an object or merges into it: maps merge, lists are replaced whole, and a field that is left out is deleted only if it was applied last time.',
  evidence: 'documented',
  reference: REFERENCES.apply,
  *check(application: Application): Iterable<Claim> {
    const { id, kind, manifest, before } = application;
    if (!before) {
      // An AWS pool is announced together with where its nodes land.
      if (isAwsPool(kind)) return;
      const proviso = isProvenNew(application) ? '' : `, or updated if it exists: no ${kind} was read`;
      yield {
        effect: 'create',
        resource: id,
        summary: `new ${kind}`,
        message: `${titleOf(manifest)} is created${proviso}.`,
      };
      return;
    }
    // Across versions, fields move and are respelled without changing.
    const isComparable = ({ path }: Difference): boolean =>
      path[1] !== 'kubeadmConfigSpec' && (versionOf(before) === versionOf(manifest) || path[1] === 'replicas');
    const edits = specEdits(application).filter(isComparable);
    if (edits.length === 0) return;
    const summary = `changes ${listInWords([...new Set(edits.map(({ path }) => String(path[1])))])}`;
    const message = `${titleOf(manifest)} changes ${describeDifferences(edits, 1)}.`;
    yield { effect: 'modify', resource: id, path: edits[0]?.path, summary, message };
  },
};
