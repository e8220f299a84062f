import { TARGET } from '../bench/varied-estate';
import type { AppWindow } from './app-window';

/** The varied estate has many groups, so the user has to name the one that its template is for. */
export async function chooseTarget(window: AppWindow): Promise<void> {
  await (await window.menuItem('Change', 'Target and inputs…')).click();
  await window.dialog.getByLabel('Resource group').fill(TARGET.resourceGroup);
  await window.button('Preview').click();
  await window.row(/snet-redis/).waitFor();
}
