import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { temporaryFolder } from '../files/testing/temporary-folder';
import { listKubeContexts } from './kubeconfig';
import { openKubeSource } from './source';

const configOf = (context, server) => `current-context: ${context}
clusters: [{name: main, cluster: {server: "${server}"}}]
users: [{name: me, user: {token: hunter2}}]
contexts: [{name: ${context}, context: {cluster: main, user: me}}]
`;

afterEach(() => vi.unstubAllEnvs());

describe('the kubeconfig', () => {
  it('is merged from the files of KUBECONFIG, the first to name something winning', async () => {
    const folder = temporaryFolder({
      one: configOf('prod', 'https://one.invalid'),
      two: configOf('test', 'https://two.invalid'),
    });
    vi.stubEnv('KUBECONFIG', ['one', 'gone', 'two'].map((name) => join(folder, name)).join(delimiter));
    expect(await listKubeContexts()).toMatchObject([
      { name: 'prod', server: 'https://one.invalid', isCurrent: true },
      { name: 'test', server: 'https://one.invalid', isCurrent: false },
    ]);
  });

  it('is not guessed at when there is none', async () => {
    vi.stubEnv('KUBECONFIG', join(temporaryFolder(), 'gone'));
    await expect(openKubeSource({})).rejects.toThrow('No kubeconfig with a context was found');
  });

  it('is not quoted when it is broken', async () => {
    const path = join(temporaryFolder({ config: 'users: [{token: hunter2' }), 'config');
    await expect(listKubeContexts(path)).rejects.toThrow(/^(?!.*hunter2).*not a valid kubeconfig/s);
  });
});
