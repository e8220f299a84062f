import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../backend/files/testing/temporary-folder';
import { createStandIn } from './stand-in';

const MAIN = new URL('../../dist/electron/main.js', import.meta.url).href;

/** Puts the stand-in in the place of the `electron` module, for whatever is imported next. */
export function useStandIn(options = {}) {
  const standIn = createStandIn(options);
  // Should the real module ever be imported, this keeps it from downloading its binary.
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', 'nowhere');
  vi.resetModules();
  vi.doMock('electron', () => standIn.electron);
  return standIn;
}

/** Runs the built main bundle, with the real backend, against the stand-in. */
export async function loadMain({ argv = ['electron', '.'], data = temporaryFolder(), ...options } = {}) {
  const standIn = useStandIn(options);
  vi.stubEnv('SUBNETKEEPER_DATA', data);
  process.argv = argv;
  await import(/* @vite-ignore */ MAIN);
  return standIn;
}

export async function launch(options = {}) {
  const { electron, windows } = await loadMain(options);
  await vi.waitFor(() => expect(windows[0]?.loadURL).toHaveBeenCalled(), 20_000);
  const [window] = windows;
  onTestFinished(async () => {
    electron.app.emit('will-quit', { preventDefault() {} });
    await vi.waitFor(() => expect(electron.app.exit).toHaveBeenCalled(), 20_000);
  });
  return { electron, window, exposed: loadPreload(electron, window) };
}

/** Runs the window's preload script as a sandbox does, with no module but `electron`, and wires it to the main process. */
function loadPreload(electron, window) {
  const exposed = {};
  const event = { sender: window.webContents, senderFrame: { parent: null, origin: 'app://subnetkeeper' } };
  const handlers = new Map(electron.ipcMain.handle.mock.calls);
  const ipcRenderer = Object.assign(new EventEmitter(), {
    invoke: async (channel, ...args) => structuredClone(await handlers.get(channel)(event, ...structuredClone(args))),
  });
  window.webContents.send.mockImplementation((channel, payload) =>
    ipcRenderer.emit(channel, { sender: ipcRenderer }, payload),
  );
  const modules = {
    electron: {
      ipcRenderer,
      contextBridge: { exposeInMainWorld: (name, value) => Object.assign(exposed, { [name]: value }) },
      webUtils: { getPathForFile: (file) => `/dropped/${file.name}` },
    },
  };
  runInNewContext(readFileSync(window.options.webPreferences.preload, 'utf8'), { require: (name) => modules[name] });
  return exposed;
}
