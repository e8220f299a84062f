import type { IncomingHttpHeaders } from 'node:http';
import type { Value } from '../../shared/model/value';

export interface Request {
  readonly service: 'login' | 'arm' | 'graph';
  readonly method: string;
  readonly url: URL;
  /** Decoded, with no trailing slash. */
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

export interface Reply {
  readonly status: number;
  readonly headers?: Readonly<Record<string, string>>;
  /** Text is sent as HTML, anything else as JSON. */
  readonly body?: Value;
}

export function ok(body: Value): Reply {
  return { status: 200, body };
}

export function armError(status: number, code: string, message: string): Reply {
  return { status, body: { error: { code, message } } };
}

export function forbidden(scope: string): Reply {
  return armError(403, 'AuthorizationFailed', `The client does not have authorization to read over scope '${scope}'.`);
}
