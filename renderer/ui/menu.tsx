import './menu.css';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface MenuProps {
  readonly trigger: ReactElement;
  readonly align?: 'start' | 'end';
  readonly children: ReactNode;
}

export function Menu({ trigger, align = 'end', children }: MenuProps): ReactElement {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="menu" align={align} sideOffset={6} collisionPadding={8}>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  readonly icon: LucideIcon;
  readonly hint?: string;
  readonly title?: string;
  readonly children: ReactNode;
  onSelect(): void;
}

export function MenuItem({ icon: Icon, hint, children, ...rest }: MenuItemProps): ReactElement {
  return (
    <Radix.Item className="menu-item" {...rest}>
      <Icon size={15} className="muted" aria-hidden />
      <span className="truncate">{children}</span>
      {hint && <span className="menu-hint">{hint}</span>}
    </Radix.Item>
  );
}

interface MenuCheckProps {
  readonly checked: boolean;
  readonly children: ReactNode;
  onSelect(): void;
}

export function MenuCheck({ checked, children, onSelect }: MenuCheckProps): ReactElement {
  return (
    <Radix.Item className="menu-item" role="menuitemradio" aria-checked={checked} onSelect={onSelect}>
      <Check size={15} visibility={checked ? 'visible' : 'hidden'} aria-hidden />
      {children}
    </Radix.Item>
  );
}

export function MenuGroup({
  label,
  children,
}: {
  readonly label?: string;
  readonly children: ReactNode;
}): ReactElement {
  return (
    <Radix.Group className="menu-group">
      {label && <Radix.Label className="menu-label eyebrow">{label}</Radix.Label>}
      {children}
    </Radix.Group>
  );
}
