import type { Transport } from '../../shared/api';
import type { Desktop, DesktopBridge } from '../../shared/api/desktop';
import { createHttpTransport } from './http';

declare global {
  interface Window {
    /** Set by Electron's preload script. */
    readonly subnetkeeper?: DesktopBridge;
  }
}

export const transport: Transport = window.subnetkeeper?.transport ?? createHttpTransport(new URL(location.href));

/** Undefined in a browser. */
export const desktop: Desktop | undefined = window.subnetkeeper?.desktop;
