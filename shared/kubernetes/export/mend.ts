import type { Finding } from '../../model/finding';
import type { Mending, MendRequest } from '../../model/mending';
import { listInWords } from '../../text/words';
import { frozenFields, ignoredFields, isOmission, isTemplate } from '../admission/frozen-fields';
import { pathText } from '../fields';
import { kindOf, titleOf } from '../objects';
import { azureNetworkLeft } from '../rules/cluster-network';
import { ignoredMachineEdit, immutableField } from '../rules/immutability';
import { conflictingFields, malformed, versionNotServed } from '../rules/validity';
import { CannotEdit } from './cannot-edit';
import { Draft, type Handle, type ManifestSource } from './draft';
import { correctShape, keepSubnets, moveSubnetName, raiseVersion, restate } from './restate';
import { rotateMachine, rotateTemplate } from './rotate';
import { admissionOf, type Workbench } from './workbench';

/** The findings of one manifest that one kind of mend deals with. */
interface Job {
  readonly handle: Handle;
  readonly findings: readonly Finding[];
}

function mendStuckFields(bench: Workbench, { handle, findings }: Job): string[] {
  const admission = admissionOf(bench, handle);
  const { kind, manifest } = admission;
  const fields = [...frozenFields(admission), ...ignoredFields(admission)];
  const chosen = fields.filter(({ path }) => findings.some(({ property }) => property === pathText(path)));
  if (chosen.length === 0) return [];
  if (!chosen.every((field) => isOmission(admission, field)))
    return isTemplate(kind) ? rotateTemplate(bench, handle, fields) : rotateMachine(bench, handle, chosen);
  for (const field of chosen) restate(bench, handle, field);
  const names = listInWords(chosen.map(({ path }) => pathText(path)));
  return [
    `${titleOf(manifest)} now states the live ${names}. Those values are this cluster's own, so mind who else uses the file.`,
  ];
}

interface Mend {
  readonly rules: readonly { readonly id: string }[];
  /** Returns notes for the user. */
  run(bench: Workbench, job: Job): string[];
}

/** In the order in which they run: a manifest has to be well formed before it is compared with what is live. */
const MENDS: readonly Mend[] = [
  { rules: [versionNotServed], run: (bench, { handle }) => raiseVersion(bench, handle) },
  { rules: [malformed], run: (bench, { handle }) => correctShape(bench, handle) },
  { rules: [conflictingFields], run: (bench, { handle }) => moveSubnetName(bench, handle) },
  { rules: [azureNetworkLeft], run: (bench, { handle }) => keepSubnets(bench, handle) },
  { rules: [immutableField, ignoredMachineEdit], run: mendStuckFields },
];

/** Templates come first, so that a machine's change joins a template that is already being replaced. */
function jobsFor({ rules }: Mend, draft: Draft, handles: readonly Handle[], { preserve }: MendRequest): Job[] {
  const fixes = preserve.filter(({ finding }) => rules.some(({ id }) => id === finding.rule));
  const rank = ({ handle }: Job): number => (isTemplate(kindOf(draft.object(handle))) ? 0 : 1);
  return handles
    .map((handle, position) => ({
      handle,
      findings: fixes.filter(({ operation }) => operation === position).map(({ finding }) => finding),
    }))
    .filter(({ findings }) => findings.length > 0)
    .sort((left, right) => rank(left) - rank(right));
}

export function mendManifests(source: ManifestSource, request: MendRequest): Mending {
  const draft = new Draft(source);
  const handles = draft.handles();
  const bench = { draft, state: request.state, movedValues: new Map<string, string>() };
  const notes: string[] = [];
  const unmended = request.exclude
    .flatMap(({ findings }) => findings)
    .map((finding) => ({ finding, reason: 'To leave an object out, take its document out of the file.' }));
  for (const mend of MENDS) {
    for (const job of jobsFor(mend, draft, handles, request)) {
      try {
        notes.push(...draft.atomically(() => mend.run(bench, job)));
      } catch (error) {
        if (!(error instanceof CannotEdit)) throw error;
        unmended.push(...job.findings.map((finding) => ({ finding, reason: error.message })));
      }
    }
  }
  return { edits: draft.edits(), notes: [...new Set(notes)], unmended };
}
