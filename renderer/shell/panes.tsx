import { type ReactElement, type ReactNode, useState } from 'react';
import { Group, type Layout, type LayoutChangedMeta, Separator } from 'react-resizable-panels';
import { changePreferences } from '../state/preferences';
import { useApp } from '../state/store';

interface PanesProps {
  /** The sizes are remembered under this name. */
  readonly name: string;
  readonly orientation: 'horizontal' | 'vertical';
  readonly children: ReactNode;
}

export function Panes({ name, orientation, children }: PanesProps): ReactElement {
  const [remembered] = useState(() => useApp.getState().preferences.panes[name]);
  function remember(layout: Layout, { isUserInteraction }: LayoutChangedMeta): void {
    if (isUserInteraction) changePreferences({ panes: { ...useApp.getState().preferences.panes, [name]: layout } });
  }
  return (
    <Group orientation={orientation} defaultLayout={remembered} onLayoutChanged={remember}>
      {children}
    </Group>
  );
}

export function Divider({ label }: { readonly label: string }): ReactElement {
  return <Separator className="divider" aria-label={label} />;
}
