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

const bridge: DesktopBridge = {
  transport: {
    call: (name, request) => ipcRenderer.invoke(CALL_CHANNEL, name, request),
    onEvent: (listener) => subscribe('subnetkeeper:event', listener),
  },
  desktop: {
    pathOf: (file) => webUtils.getPathForFile(file),
    onMenuCommand: (listener) => subscribe('subnetkeeper:menu', listener),
  },
};

contextBridge.exposeInMainWorld('subnetkeeper', bridge);
