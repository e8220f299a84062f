import { useEffect, useState } from 'react';
import type { RestoreChoices, RestorePlan } from '../../shared/api/history';
import { call, messageOf } from '../state/backend';

interface Planned {
  /** The choices that this is the answer to. */
  readonly choices?: RestoreChoices;
  readonly plan?: RestorePlan;
  readonly problem?: string;
}

/** Plans the restore again whenever `choices` is a new object. Until it is in, the last plan stays on show. */
export function useRestorePlan(choices: RestoreChoices): Omit<Planned, 'choices'> & { readonly pending: boolean } {
  const [planned, setPlanned] = useState<Planned>({});
  useEffect(() => {
    let isCurrent = true;
    call('planRestore', choices)
      .then(
        (plan) => ({ plan }),
        (error: unknown) => ({ problem: messageOf(error) }),
      )
      .then((answer) => isCurrent && setPlanned({ ...answer, choices }));
    return () => {
      isCurrent = false;
    };
  }, [choices]);
  return { plan: planned.plan, problem: planned.problem, pending: planned.choices !== choices };
}
