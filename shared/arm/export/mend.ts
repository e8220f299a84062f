import type { Mending, MendRequest, TextEdit } from '../../model/mending';
import type { Evaluation } from '../evaluation';
import { Draft } from './draft';
import { exclude } from './exclude';
import { preserve } from './preserve';

/** Works out the edits for the chosen fixes. Exclusion comes last, because it moves declarations. */
export function mendTemplate(evaluation: Evaluation, request: MendRequest): Mending {
  const draft = new Draft(evaluation);
  const excluded = new Set(request.exclude.map(({ operation }) => operation));
  const unpreserved = preserve(
    draft,
    request.preserve.filter(({ operation }) => !excluded.has(operation)),
  );
  const sharedFiles = draft.edits().flatMap((edit) => noteOnSharedFile(edit, evaluation));
  const { notes, unmended } = exclude(draft, request);
  return { edits: draft.edits(), notes: [...sharedFiles, ...notes], unmended: [...unpreserved, ...unmended] };
}

/** A parameter file belongs to one environment. A template may be deployed to many. */
function noteOnSharedFile({ file }: TextEdit, { files }: Evaluation): string[] {
  if (files.parameterFiles.some((document) => document.file.path === file)) return [];
  return [
    `${file} now holds values from this one environment. If other environments share the file, move them to a parameter file.`,
  ];
}
