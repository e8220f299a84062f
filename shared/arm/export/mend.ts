import type { Mending, MendRequest } from '../../model/mending';
import type { Evaluation } from '../evaluation';

export function mendTemplate(_evaluation: Evaluation, _request: MendRequest): Mending {
  throw new Error('Not built yet.');
}
