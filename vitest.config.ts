import { defineConfig } from 'vitest/config';

const peers = '**/*.peer.test.ts';
const corpus = '**/*.corpus.test.ts';
const ignored = ['**/node_modules/**', 'dist/**'];

export default defineConfig({
  test: {
    // The default spares a core, which on a machine with two is half of it.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['**/*.test.{ts,tsx}'],
          exclude: [...ignored, peers, corpus],
          testTimeout: 60_000,
        },
      },
      // Against real tools: Bicep, Terraform, kube-apiserver and moto.
      { test: { name: 'peers', include: [peers], exclude: ignored, testTimeout: 300_000, hookTimeout: 300_000 } },
      // Against the public files in ../shared/corpus.
      { test: { name: 'corpus', include: [corpus], exclude: ignored, testTimeout: 120_000 } },
    ],
  },
});
