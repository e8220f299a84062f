import './tabs.css';
import { RadioGroup, Tabs as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

export interface Option<Value extends string> {
  readonly value: Value;
  readonly label: ReactNode;
  readonly title?: string;
  readonly disabled?: boolean;
}

interface OptionsProps<Value extends string> {
  readonly label: string;
  readonly options: readonly Option<Value>[];
  readonly value: Value | undefined;
  onChange(value: Value): void;
}

function choose<Value extends string>({ options, onChange }: OptionsProps<Value>, value: string): void {
  const option = options.find((candidate) => candidate.value === value);
  if (option) onChange(option.value);
}

interface TabsProps<Value extends string> extends OptionsProps<Value> {
  readonly value: Value;
  /** Shown at the far end of the row of tabs. */
  readonly aside?: ReactNode;
  /** The content of the chosen tab. It fills the height that is left. */
  readonly children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactElement {
  return (
    <Radix.Root className="tabs" value={props.value} onValueChange={(value) => choose(props, value)}>
      <div className="tabs-bar">
        <Radix.List className="tabs-list" aria-label={props.label}>
          {props.options.map(({ label, ...option }) => (
            <Radix.Trigger key={option.value} className="tab" {...option}>
              {label}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {props.aside}
      </div>
      <Radix.Content className="tabs-content" value={props.value} tabIndex={-1}>
        {props.children}
      </Radix.Content>
    </Radix.Root>
  );
}

/** One of a few values, side by side. */
export function Segmented<Value extends string>(props: OptionsProps<Value>): ReactElement {
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={props.label}
      orientation="horizontal"
      value={props.value ?? null}
      onValueChange={(value) => choose(props, value)}
    >
      {props.options.map(({ label, ...option }) => (
        <RadioGroup.Item key={option.value} className="segment" {...option}>
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
