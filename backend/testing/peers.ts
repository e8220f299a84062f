import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';

export function peerPath(program) {
  const prefix = process.env.SUBNETKEEPER_PEERS;
  if (!prefix) throw new Error(`Set SUBNETKEEPER_PEERS to the conda prefix that holds ${program}.`);
  return join(prefix, 'bin', program);
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server among the test peers, and returns the function that stops it. */
export function startPeer(program, args) {
  const child = execa(peerPath(program), args, { stdio: 'ignore', reject: false, killSignal: 'SIGKILL' });
  return async () => {
    child.kill();
    await child;
  };
}
