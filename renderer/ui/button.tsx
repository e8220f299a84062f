import './button.css';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'primary' | 'plain' | 'quiet';
  readonly icon?: LucideIcon;
}

export function Button({ variant = 'plain', icon: Icon, children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className="button" data-variant={variant} {...rest}>
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
}

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className="button icon-button"
      data-variant="quiet"
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon size={16} aria-hidden />
    </button>
  );
}
