import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

// Any port, so that `ssh -L` may forward another. It is the name that a rebinding attack cannot forge.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/** True if the request was addressed to this machine, and no page of another origin sent it. */
export function isLocal({ headers: { host, origin } }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(host ?? '') && (origin === undefined || origin === `http://${host}`);
}

/** The token is never a cookie, which the browser would also send to every other port of this machine. */
export function hasToken(request: IncomingMessage, url: URL, token: string): boolean {
  const given = Buffer.from(
    request.headers.authorization?.replace(/^Bearer /, '') ?? url.searchParams.get('token') ?? '',
  );
  const expected = Buffer.from(token);
  return given.length === expected.length && timingSafeEqual(given, expected);
}
