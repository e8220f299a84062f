import { LoaderCircle } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Callout } from '../ui/callout';

interface ConnectFormProps {
  readonly problem: string | undefined;
  /** What is being waited for. */
  readonly activity?: string | false;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
  onSubmit?(data: FormData): void;
}

/** One step of connecting: its fields, what went wrong, and its buttons. */
export function ConnectForm({ problem, activity, actions, children, onSubmit }: ConnectFormProps): ReactElement {
  return (
    <form
      className="connect-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.(new FormData(event.currentTarget));
      }}
    >
      <div className="connect-fields">{children}</div>
      {problem && <Callout kind="error">{problem}</Callout>}
      <div className="connect-actions">
        <span className="connect-activity muted" role="status">
          {activity && <LoaderCircle size={14} aria-hidden />}
          {activity}
        </span>
        {actions}
      </div>
    </form>
  );
}

/** A field's text, or undefined if it is empty or missing. */
export function textIn(data: FormData, name: string): string | undefined {
  const value = data.get(name);
  return (typeof value === 'string' && value.trim()) || undefined;
}
