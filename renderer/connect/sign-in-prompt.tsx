import { ExternalLink } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ConnectEvent } from '../../shared/api/connect';
import { call } from '../state/backend';
import { useSubmit } from '../state/use-submit';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';

export function SignInPrompt({ prompt: { url, code } }: { readonly prompt: ConnectEvent }): ReactElement {
  const { problem, submit } = useSubmit();
  return (
    <div className="connect-prompt" role="alert">
      {code ? (
        <>
          <p>
            On any device, open <span className="mono connect-copyable">{url}</span> and enter
          </p>
          <p className="mono connect-code connect-copyable">{code}</p>
        </>
      ) : (
        <p>Finish signing in in your browser, then come back here.</p>
      )}
      <Button icon={ExternalLink} onClick={() => submit(() => call('azureOpenSignInPage', {}))}>
        Open the sign-in page
      </Button>
      {problem && <Callout kind="error">{problem}</Callout>}
    </div>
  );
}
