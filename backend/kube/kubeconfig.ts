import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { InputError } from '../../shared/model/input-error';
import { readTextFile } from '../files/text-files';

export interface KubeContext {
  readonly name: string;
  readonly server: string;
  readonly namespace?: string;
  readonly isCurrent: boolean;
}

function kubeconfigPaths(given: string | undefined): string[] {
  if (given) return [given];
  const listed = process.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  return (listed.length > 0 ? listed : [join(homedir(), '.kube', 'config')]).filter((path) => existsSync(path));
}

async function loadFile(path: string, config: KubeConfig): Promise<KubeConfig> {
  const { text } = await readTextFile(path);
  try {
    config.loadFromString(text, { onInvalidEntry: 'filter' });
  } catch {
    // The parser's own message quotes the file, which holds keys and tokens.
    throw new InputError('This is not a valid kubeconfig. "kubectl config view" says what is wrong.', { file: path });
  }
  config.makePathsAbsolute(dirname(resolve(path)));
  return config;
}

/**
 * Merges the files as kubectl does: the first to name something wins. The library's own loader refuses a name that
 * appears twice, and with no file it would guess at an address.
 */
export async function loadKubeconfig(given: string | undefined): Promise<KubeConfig> {
  const { KubeConfig } = await import('@kubernetes/client-node');
  const parts = await Promise.all(kubeconfigPaths(given).map((path) => loadFile(path, new KubeConfig())));
  const merged = new KubeConfig();
  merged.loadFromOptions({
    clusters: parts.flatMap((part) => part.clusters),
    users: parts.flatMap((part) => part.users),
    contexts: parts.flatMap((part) => part.contexts),
    currentContext: parts.map((part) => part.currentContext).find(Boolean),
  });
  return merged;
}

/** Empty if there is no kubeconfig. It reads files, and contacts no cluster. */
export async function listKubeContexts(kubeconfig?: string): Promise<KubeContext[]> {
  const config = await loadKubeconfig(kubeconfig);
  return [...new Set(config.contexts.map(({ name }) => name))].map((name) => {
    const context = config.getContextObject(name);
    return {
      name,
      server: config.getCluster(context?.cluster ?? '')?.server ?? '',
      namespace: context?.namespace,
      isCurrent: name === config.currentContext,
    };
  });
}
