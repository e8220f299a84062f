import type { Platform } from '../model/platform';

export const awsPlatform: Platform = {
  apply() {
    throw new Error('Not built yet.');
  },
  review: () => [],
  networks: () => [],
  subnet: () => undefined,
  pools: () => [],
  appliances: () => [],
};
