import type { Transport } from './index';

export type MenuCommand = 'open' | 'open-folder' | 'save' | 'close' | 'refresh' | 'search' | 'shortcuts';

/** What the renderer can do in the desktop app, and not in a browser. */
export interface Desktop {
  /** Where a dropped file lies on disk, or '' if it does not. */
  pathOf(file: File): string;
  /** Returns the function that ends the subscription. */
  onMenuCommand(listener: (command: MenuCommand) => void): () => void;
}

/** All that the preload script puts on `window`. */
export interface DesktopBridge {
  readonly transport: Transport;
  readonly desktop: Desktop;
}
