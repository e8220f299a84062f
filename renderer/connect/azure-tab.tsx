import { type ReactElement, useEffect, useState } from 'react';
import type { AzureStatus } from '../../shared/api/connect';
import { call } from './call';
import { ConnectForm } from './connect-form';
import { ScopeStep } from './scope-step';
import { SignInStep } from './sign-in-step';
import { useWork } from './use-work';

export function AzureTab({ onDone }: { onDone(): void }): ReactElement {
  const [status, setStatus] = useState<AzureStatus>();
  const { run, problem } = useWork();
  useEffect(() => run(async () => setStatus(await call('azureStatus', {}))), [run]);

  if (!status) return <ConnectForm problem={problem} />;
  if (!status.account) return <SignInStep status={status} onStatus={setStatus} />;
  return <ScopeStep key={status.account.tenant} account={status.account} onStatus={setStatus} onDone={onDone} />;
}
