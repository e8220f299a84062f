import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type ReactElement, useEffect, useState } from 'react';
import type { AzureStatus, ConnectEvent, Proof, SignInForm } from '../../shared/api/connect';
import { call } from '../state/backend';
import { useSubmit } from '../state/use-submit';
import { transport } from '../transport';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Choice } from '../ui/field';
import { ConnectForm, textIn } from './connect-form';
import { CloudFields, MethodFields } from './sign-in-fields';
import { SignInPrompt } from './sign-in-prompt';

const METHODS: readonly { value: SignInForm['method']; label: string; hint: string }[] = [
  { value: 'az', label: 'Azure CLI', hint: 'Your az login. Nothing to set up.' },
  { value: 'browser', label: 'Browser', hint: 'With your own app registration.' },
  { value: 'device-code', label: 'Device code', hint: 'For a machine with no browser.' },
  { value: 'service-principal', label: 'Service principal', hint: 'Secret, certificate or token.' },
  { value: 'environment', label: 'Environment', hint: 'The app in AZURE_CLIENT_ID.' },
];

async function fileIn(data: FormData, name: string): Promise<string | undefined> {
  const file = data.get(name);
  if (!(file instanceof File) || file.size === 0) return undefined;
  return legacyHookDecode(new Uint8Array(await file.arrayBuffer()), 'utf-8');
}

async function proofIn(data: FormData): Promise<Proof | undefined> {
  const secret = textIn(data, 'secret');
  if (secret) return { kind: 'secret', text: secret };
  const token = textIn(data, 'federated');
  if (token) return { kind: 'federated', text: token };
  const pem = await fileIn(data, 'certificate');
  return pem ? { kind: 'certificate', text: pem, password: textIn(data, 'password') } : undefined;
}

function cancel(): void {
  void transport.call('azureCancelSignIn', {});
}

interface SignInStepProps {
  readonly status: AzureStatus;
  onStatus(status: AzureStatus): void;
}

export function SignInStep({ status, onStatus }: SignInStepProps): ReactElement {
  const methods = METHODS.filter(({ value }) => value !== 'environment' || status.hasEnvironment);
  const [form, setForm] = useState<SignInForm>(() =>
    methods.some(({ value }) => value === status.form.method) ? status.form : { ...status.form, method: 'az' },
  );
  const [prompt, setPrompt] = useState<ConnectEvent>();
  const { busy, problem, submit } = useSubmit();
  const change = (part: Partial<SignInForm>): void => setForm({ ...form, ...part });

  useEffect(() => transport.onEvent((event) => event.type === 'sign-in-prompt' && setPrompt(event)), []);
  // Closing the dialog ends a sign-in that waits for the user.
  useEffect(() => cancel, []);

  async function signIn(data: FormData): Promise<void> {
    setPrompt(undefined);
    const typed = { tenant: textIn(data, 'tenant'), clientId: textIn(data, 'clientId') };
    const authority = (await fileIn(data, 'authority')) ?? form.authority;
    onStatus(await call('azureSignIn', { form: { ...form, ...typed, authority }, proof: await proofIn(data) }));
  }

  const waitingFor = busy ? prompt : undefined;
  return (
    <ConnectForm
      problem={problem}
      activity={busy && (waitingFor ? 'Waiting for you to sign in…' : 'Signing in…')}
      onSubmit={(data) => submit(() => signIn(data))}
      actions={
        <>
          {busy && <Button onClick={cancel}>Cancel sign-in</Button>}
          <Button type="submit" variant="primary" disabled={busy}>
            Sign in
          </Button>
        </>
      }
    >
      {status.isDemo && (
        <Callout kind="warning">
          This is a demo. A stand-in on this machine plays Azure and the Azure CLI, so no account is needed.
        </Callout>
      )}
      {waitingFor && <SignInPrompt prompt={waitingFor} />}
      <fieldset className="connect-stack" disabled={busy} hidden={Boolean(waitingFor)}>
        <div className="connect-columns" role="radiogroup" aria-label="How to sign in">
          {methods.map(({ value, ...text }) => (
            <Choice
              key={value}
              type="radio"
              name="method"
              checked={form.method === value}
              onChange={() => change({ method: value })}
              {...text}
            />
          ))}
        </div>
        <MethodFields form={form} keepsTokens={status.keepsTokens} />
        <CloudFields form={form} fixedCloud={status.fixedCloud} onChange={change} />
      </fieldset>
    </ConnectForm>
  );
}
