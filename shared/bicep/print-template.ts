import type { JsonObject } from '../model/value';

/** Bicep files for a generated ARM template: the main one at `path`, then its modules beside it. */
export function printBicepTemplate(_template: JsonObject, _path: string): { path: string; text: string }[] {
  throw new Error('Not built yet.');
}
