import { contextBridge, type IpcRendererEvent, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge } from '../shared/api/desktop';
import { CALL_CHANNEL, type Pushes } from './channels';

function subscribe<Channel extends keyof Pushes>(
  channel: Channel,
  listener: (payload: Pushes[Channel]) => void,
): () => void {
  // The event stays here, since its `sender` would hand the page all of `ipcRenderer`.
  const receive = (_event: IpcRendererEvent, payload: Pushes[Channel]): void => listener(payload);
  ipcRenderer.on(channel, receive);
  return () => void ipcRenderer.off(channel, receive);
}

/** Only a real drop gives a `File` a path, so the page cannot open a file that the user did not choose. */
const droppedPaths = new Set<string>();

function pathOf(file: File): string {
  const path = webUtils.getPathForFile(file);
  droppedPaths.add(path);
  return path;
}

function namesOtherFiles(name: string, request: unknown): boolean {
  if (name !== 'openDropped') return false;
  const { paths } = Object(request);
  return !Array.isArray(paths) || paths.some((path) => !droppedPaths.has(path));
}

const bridge: DesktopBridge = {
  transport: {
    async call(name, request) {
      if (namesOtherFiles(name, request)) return { ok: false, message: 'Only files that were dropped can be opened.' };
      return ipcRenderer.invoke(CALL_CHANNEL, name, request);
    },
    onEvent: (listener) => subscribe('subnetkeeper:event', listener),
  },
  desktop: {
    pathOf,
    onMenuCommand: (listener) => subscribe('subnetkeeper:menu', listener),
  },
};

contextBridge.exposeInMainWorld('subnetkeeper', bridge);
