import './empty.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface EmptyProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly children?: ReactNode;
}

/** Fills a pane that has nothing to show, and says why. */
export function Empty({ icon: Icon, title, children }: EmptyProps): ReactElement {
  return (
    <div className="empty">
      <Icon size={22} strokeWidth={1.6} aria-hidden />
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}
