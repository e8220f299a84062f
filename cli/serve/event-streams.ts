import type { ServerResponse } from 'node:http';
import type { ApiEvent } from '../../shared/api';

/** Server-sent events, to every open page. */
export class EventStreams {
  private readonly streams = new Set<ServerResponse>();

  add(response: ServerResponse): void {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(': listening\n\n');
    response.on('close', () => this.streams.delete(response));
    this.streams.add(response);
  }

  send(event: ApiEvent): void {
    const message = `data: ${JSON.stringify(event)}\n\n`;
    for (const stream of this.streams) stream.write(message);
  }
}
