import { type ReactElement, useState } from 'react';
import type { AzureAccount, AzureStatus } from '../../shared/api/connect';
import { count } from '../../shared/text/words';
import { call } from '../state/backend';
import { useSubmit } from '../state/use-submit';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { SelectField } from '../ui/field';
import { ConnectForm } from './connect-form';
import { firstChoice } from './scope-choice';
import { ScopeList } from './scope-list';

interface ScopeStepProps {
  readonly account: AzureAccount;
  onStatus(status: AzureStatus): void;
  onDone(): void;
}

function describe(chosen: readonly string[]): string {
  const groups = chosen.filter((scope) => /\/resourcegroups\//i.test(scope)).length;
  if (groups === 0) return count(chosen.length, 'subscription');
  if (groups === chosen.length) return count(groups, 'group');
  return `${count(chosen.length - groups, 'subscription')} and ${count(groups, 'group')}`;
}

export function ScopeStep({ account, onStatus, onDone }: ScopeStepProps): ReactElement {
  const [chosen, setChosen] = useState(() => firstChoice(account));
  const { busy, problem, submit } = useSubmit();
  const read = (): Promise<void> =>
    submit(async () => {
      if (await call('azureRead', { scopes: chosen })) onDone();
    });
  const signOut = (): Promise<void> => submit(async () => onStatus(await call('azureSignOut', {})));
  const chooseTenant = (tenant: string): Promise<void> =>
    submit(async () => onStatus(await call('azureChooseTenant', { tenant })));

  return (
    <ConnectForm
      problem={problem}
      activity={busy && 'Asking Azure…'}
      onSubmit={read}
      actions={
        <Button type="submit" variant="primary" disabled={busy || chosen.length === 0} autoFocus>
          {chosen.length === 0 ? 'Read' : `Read ${describe(chosen)}`}
        </Button>
      }
    >
      <fieldset className="connect-stack" disabled={busy}>
        <div className="connect-account">
          <p className="truncate">
            Signed in as <strong>{account.name}</strong> <span className="muted">· {account.cloud}</span>
          </p>
          <Button onClick={signOut}>Sign out</Button>
        </div>
        {account.tenants.length > 1 && (
          <SelectField label="Tenant" value={account.tenant} onChange={(event) => chooseTenant(event.target.value)}>
            {account.tenants.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </SelectField>
        )}
        {account.problem ? (
          <Callout kind="warning">{account.problem}</Callout>
        ) : (
          <ScopeList subscriptions={account.subscriptions} chosen={chosen} onChange={setChosen} />
        )}
      </fieldset>
    </ConnectForm>
  );
}
