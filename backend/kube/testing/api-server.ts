import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { vi } from 'vitest';
import { freePort, peerPath, startPeer } from '../../testing/peers';

const CRDS = resolve('../shared/corpus/cluster-api/crds');
const TOKENS = 'admin-token,admin,1,system:masters\nviewer-token,viewer,2\n';

function kubeconfigFor(port) {
  const credential = {
    apiVersion: 'client.authentication.k8s.io/v1',
    kind: 'ExecCredential',
    status: { token: 'admin-token' },
  };
  const exec = {
    apiVersion: credential.apiVersion,
    command: process.execPath,
    args: ['-p', JSON.stringify(JSON.stringify(credential))],
    interactiveMode: 'Never',
  };
  const users = {
    admin: { token: 'admin-token' },
    viewer: { token: 'viewer-token' },
    stranger: { token: 'expired' },
    plugin: { exec },
  };
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'admin',
    clusters: [
      {
        name: 'local',
        cluster: { server: `https://127.0.0.1:${port}`, 'certificate-authority': 'certs/apiserver.crt' },
      },
    ],
    users: Object.entries(users).map(([name, user]) => ({ name, user })),
    contexts: Object.keys(users).map((name) => ({
      name,
      context: { cluster: 'local', user: name, namespace: 'team' },
    })),
  });
}

async function startEtcd(folder) {
  const [url, peer] = [await freePort(), await freePort()].map((port) => `http://127.0.0.1:${port}`);
  const stop = startPeer('etcd', [
    `--data-dir=${join(folder, 'etcd')}`,
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
  ]);
  return { url, stop };
}

function startKubeApiServer(folder, port, etcdUrl) {
  const key = join(folder, 'accounts.key');
  writeFileSync(
    key,
    generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
  );
  writeFileSync(join(folder, 'tokens.csv'), TOKENS);
  return startPeer('kube-apiserver', [
    `--etcd-servers=${etcdUrl}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    '--endpoint-reconciler-type=none',
    `--secure-port=${port}`,
    `--cert-dir=${join(folder, 'certs')}`,
    `--token-auth-file=${join(folder, 'tokens.csv')}`,
    '--authorization-mode=RBAC',
    `--service-account-key-file=${key}`,
    `--service-account-signing-key-file=${key}`,
    '--service-account-issuer=https://localhost',
    '--service-cluster-ip-range=10.96.0.0/24',
  ]);
}

/** A real API server on loopback with the real CRDs. No webhook runs, so it checks and defaults by schema alone. */
export async function startApiServer() {
  const folder = mkdtempSync(join(tmpdir(), 'subnetkeeper-kube-'));
  const port = await freePort();
  const kubeconfig = join(folder, 'kubeconfig');
  writeFileSync(kubeconfig, kubeconfigFor(port));
  const etcd = await startEtcd(folder);
  const stopServer = startKubeApiServer(folder, port, etcd.url);
  const common = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${join(folder, 'cache')}`];
  const kubectl = async (args, input) => (await execa(peerPath('kubectl'), [...common, ...args], { input })).stdout;
  async function stop() {
    await stopServer();
    await etcd.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  try {
    await vi.waitFor(() => kubectl(['get', '--raw', '/readyz']), { timeout: 180_000, interval: 1000 });
    await kubectl(['apply', '--server-side', '-f', CRDS]);
    await kubectl(['wait', '--for=condition=Established', '--timeout=120s', 'crd', '--all']);
    await kubectl(['create', 'namespace', 'team']);
  } catch (error) {
    await stop();
    throw error;
  }
  return { kubeconfig, kubectl, stop };
}
