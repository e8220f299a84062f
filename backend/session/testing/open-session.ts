import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../files/testing/temporary-folder';
import { createSession } from '../index';

/** A session with a copy of the scaling example to work on. Without `dialogs` it behaves as under `serve`. */
export function openSession(dialogs?) {
  const folder = temporaryFolder();
  const example = fileURLToPath(new URL('../../../examples/scale-cluster', import.meta.url));
  cpSync(example, join(folder, 'work'), { recursive: true });
  cpSync(example, join(folder, 'examples/scale-cluster'), { recursive: true });
  const events = [];
  const session = createSession({
    dialogs,
    dataFolder: join(folder, 'data'),
    examplesFolder: join(folder, 'examples'),
    initialFiles: [],
    openInBrowser: async () => {},
    emit: (event) => events.push(event),
  });
  onTestFinished(() => session.close());
  const api = session.handlers;
  const view = () => api.getView({});
  const template = join(folder, 'work/scale-up.json');
  const state = join(folder, 'work/state');
  return {
    ...{ folder, session, api, events, view, template, state },
    fixes: () => ({ revision: view().revision, choices: [] }),
    async openWork(paths = [template, state]) {
      await session.open(paths);
      await api.setInputs({ resourceGroup: 'rg-k8s', assumeNew: [], values: [] });
    },
  };
}
