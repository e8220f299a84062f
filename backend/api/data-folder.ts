import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where settings and history are kept. The desktop app and `serve` share it. */
export function dataFolder(): string {
  return resolve(process.env.SUBNETKEEPER_DATA || envPaths('subnetkeeper', { suffix: '' }).data);
}
