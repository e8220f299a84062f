import type { WantedInput } from './change';
import { InputError } from './input-error';

/** The change cannot be read until the user gives these values. The app asks for them. */
export class MissingInputs extends InputError {
  constructor(
    problem: string,
    where: InputError['where'],
    readonly wanted: readonly WantedInput[],
  ) {
    super(problem, where);
  }
}
