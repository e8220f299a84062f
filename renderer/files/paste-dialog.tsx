import { type ReactElement, useState } from 'react';
import { closeDialog } from '../state/store';
import { useSubmit } from '../state/use-submit';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { TextAreaField } from '../ui/field';
import { openPasted } from './open';

export function PasteDialog(): ReactElement {
  const [text, setText] = useState('');
  const { submit, busy, problem } = useSubmit();

  async function open(): Promise<void> {
    await openPasted(text);
    closeDialog();
  }

  return (
    <Dialog
      wide
      title="Paste a plan"
      description="Terraform’s plan text from a terminal or a CI log. A template, a manifest or a what-if result works too."
      onClose={closeDialog}
      actions={
        <Button variant="primary" disabled={busy || !text.trim()} onClick={() => submit(open)}>
          Preview
        </Button>
      }
    >
      <TextAreaField
        label="Text"
        rows={14}
        wrap="off"
        placeholder="Terraform will perform the following actions:"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {problem && <Callout kind="error">{problem}</Callout>}
    </Dialog>
  );
}
