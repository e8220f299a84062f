import { type ReactElement, useState } from 'react';
import type { AzureStatus } from '../../shared/api/connect';
import { call } from '../state/backend';
import { ConnectForm } from './connect-form';
import { ScopeStep } from './scope-step';
import { SignInStep } from './sign-in-step';
import { useLoaded } from './use-loaded';

export function AzureTab({ onDone }: { onDone(): void }): ReactElement {
  const loaded = useLoaded(() => call('azureStatus', {}));
  const [status = loaded.result, setStatus] = useState<AzureStatus>();

  if (!status) return <ConnectForm problem={loaded.problem} />;
  if (!status.account) return <SignInStep status={status} onStatus={setStatus} />;
  return <ScopeStep key={status.account.tenant} account={status.account} onStatus={setStatus} onDone={onDone} />;
}
