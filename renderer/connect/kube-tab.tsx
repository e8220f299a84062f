import { type ReactElement, useState } from 'react';
import { call } from '../state/backend';
import { useSubmit } from '../state/use-submit';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { SelectField, TextField } from '../ui/field';
import { ConnectForm, textIn } from './connect-form';
import { useLoaded } from './use-loaded';

export function KubeTab({ onDone }: { onDone(): void }): ReactElement {
  const { result: contexts, problem: loadProblem } = useLoaded(() => call('kubeContexts', {}));
  const [name, setName] = useState<string>();
  const { busy, problem, submit } = useSubmit();

  const context = contexts?.find((one) => (name ? one.name === name : one.isCurrent)) ?? contexts?.[0];
  if (!context) {
    return (
      <ConnectForm problem={loadProblem} activity={!contexts && !loadProblem && 'Looking for your kubeconfig…'}>
        {contexts && (
          <Callout kind="note">
            No context was found in <code>~/.kube/config</code> or in the files that <code>KUBECONFIG</code> lists. Add
            the one for your management cluster, then open this tab again.
          </Callout>
        )}
      </ConnectForm>
    );
  }

  const read = (data: FormData): Promise<void> =>
    submit(async () => {
      if (await call('kubeRead', { context: context.name, namespace: textIn(data, 'namespace') })) onDone();
    });
  return (
    <ConnectForm
      problem={problem}
      activity={busy && 'Reading the cluster…'}
      onSubmit={read}
      actions={
        <Button type="submit" variant="primary" disabled={busy}>
          Read the cluster
        </Button>
      }
    >
      <p className="muted">
        Reads the Cluster API objects of a management cluster. To see where its pools land, connect to their cloud too.
      </p>
      <SelectField
        label="Context"
        hint={context.server}
        value={context.name}
        onChange={(event) => setName(event.target.value)}
      >
        {contexts?.map((one) => (
          <option key={one.name}>{one.name}</option>
        ))}
      </SelectField>
      <TextField label="Namespace" name="namespace" placeholder="All namespaces" />
    </ConnectForm>
  );
}
