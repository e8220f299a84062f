import type { ApiEvent } from '../shared/api';
import type { MenuCommand } from '../shared/api/desktop';

/** The one channel that the renderer sends on. It carries a method's name and its request. */
export const CALL_CHANNEL = 'subnetkeeper:call';

/** The channels that the main process sends on, with what each carries. */
export interface Pushes {
  'subnetkeeper:event': ApiEvent;
  'subnetkeeper:menu': MenuCommand;
}
