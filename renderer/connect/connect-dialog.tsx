import './connect.css';
import type { ReactElement } from 'react';
import { Dialog } from '../ui/dialog';
import { AzureTab } from './azure-tab';

export function ConnectDialog({ onClose }: { onClose(): void }): ReactElement {
  return (
    <Dialog title="Connect" description="See your network as it is now. Subnetkeeper only reads." onClose={onClose}>
      <AzureTab onDone={onClose} />
    </Dialog>
  );
}
