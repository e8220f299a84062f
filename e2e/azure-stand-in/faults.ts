import type { Reply, Request } from './http';

/** No reply at all, a dropped connection, or a compressed body that stops half way. */
type Silence = 'hang' | 'reset' | 'stall';

export interface Fault {
  /** Tested against "METHOD path?query". Without it the fault hits every request to ARM and Resource Graph. */
  readonly match?: RegExp;
  /** How many matching requests pass before the first is hit. */
  readonly after?: number;
  /** How many are hit. Without it, all are. */
  readonly times?: number;
  /** A function may act and return nothing, which lets the request through. */
  readonly reply: Reply | Silence | ((request: Request) => Reply | undefined);
}

export class Faults {
  private armed: { readonly fault: Fault; seen: number }[] = [];

  add(fault: Fault): void {
    this.armed.push({ fault, seen: 0 });
  }

  clear(): void {
    this.armed = [];
  }

  replyTo(request: Request): Reply | Silence | undefined {
    const line = `${request.method} ${request.path}${request.url.search}`;
    for (const entry of this.armed) {
      const { match, after = 0, times = Number.POSITIVE_INFINITY, reply } = entry.fault;
      if (match ? !match.test(line) : request.service === 'login') continue;
      entry.seen += 1;
      if (entry.seen <= after || entry.seen > after + times) continue;
      return typeof reply === 'function' ? reply(request) : reply;
    }
    return undefined;
  }
}
