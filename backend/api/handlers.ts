import type { Methods } from '../../shared/api';
import type { Handlers } from '../../shared/api/method';
import type { Session } from '../session';
import type { HostServices } from './services';

/** Joins the parts of the backend into one handler for each method of the API. */
export function createHandlers(session: Session, _services: HostServices): Handlers<Methods> {
  return { ...session.handlers };
}
