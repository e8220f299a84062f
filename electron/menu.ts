import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../shared/api/desktop';

type Item = MenuItemConstructorOptions;

const SEPARATOR: Item = { type: 'separator' };

export function createMenu(send: (command: MenuCommand) => void): Menu {
  const isMac = process.platform === 'darwin';
  const when = (condition: boolean, ...items: Item[]): Item[] => (condition ? items : []);
  const item = (label: string, command: MenuCommand, accelerator?: string): Item => ({
    label,
    accelerator,
    click: () => send(command),
  });

  return Menu.buildFromTemplate([
    ...when(isMac, { role: 'appMenu' }),
    {
      label: '&File',
      submenu: [
        item('&Open Files…', 'open', 'CmdOrCtrl+O'),
        item('Open &Folder…', 'open-folder', 'CmdOrCtrl+Shift+O'),
        SEPARATOR,
        item('&Save the Fix…', 'save', 'CmdOrCtrl+S'),
        item('&Close Files', 'close', 'CmdOrCtrl+W'),
        ...when(!isMac, SEPARATOR, { role: 'quit' }),
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        item('&Search…', 'search', 'CmdOrCtrl+K'),
        item('&Refresh', 'refresh', 'CmdOrCtrl+R'),
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        ...when(!app.isPackaged, SEPARATOR, { role: 'toggleDevTools' }),
      ],
    },
    ...when(isMac, { role: 'windowMenu' }),
    { role: 'help', submenu: [item('&Keyboard Shortcuts', 'shortcuts'), ...when(!isMac, { role: 'about' })] },
  ]);
}
