import './field.css';
import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react';

interface Labelled {
  readonly label: string;
  readonly hint?: ReactNode;
}

interface FieldProps extends Labelled {
  children(control: { id: string; className: string; 'aria-describedby'?: string }): ReactNode;
}

function Field({ label, hint, children }: FieldProps): ReactElement {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: 'input', 'aria-describedby': hintId })}
      {hint && (
        <p id={hintId} className="field-hint">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<'input'>): ReactElement {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input spellCheck={false} autoComplete="off" {...control} {...rest} />}
    </Field>
  );
}

export function TextAreaField({ label, hint, ...rest }: Labelled & ComponentProps<'textarea'>): ReactElement {
  return (
    <Field label={label} hint={hint}>
      {(control) => <textarea spellCheck={false} {...control} {...rest} />}
    </Field>
  );
}

export function SelectField({ label, hint, ...rest }: Labelled & ComponentProps<'select'>): ReactElement {
  return (
    <Field label={label} hint={hint}>
      {(control) => <select {...control} {...rest} />}
    </Field>
  );
}

interface ChoiceProps extends Labelled, ComponentProps<'input'> {
  readonly type: 'radio' | 'checkbox';
}

/** A radio button or a check box, as a card that can be pressed anywhere. */
export function Choice({ label, hint, ...rest }: ChoiceProps): ReactElement {
  return (
    <label className="choice">
      <input {...rest} />
      <span className="choice-label">{label}</span>
      {hint && <span className="field-hint">{hint}</span>}
    </label>
  );
}
