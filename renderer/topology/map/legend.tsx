import { Info } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import { LEGEND } from '../../../shared/map/marks';
import { IconButton } from '../../ui/button';
import { MAP_KEYS } from './use-map-keys';

export function Legend(): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <IconButton icon={Info} label="Legend" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="map-legend"
          aria-label="Legend"
          side="right"
          align="end"
          sideOffset={8}
          collisionPadding={8}
        >
          <ul>
            {LEGEND.map(({ name, glyph, word, tone, border }) => (
              <li key={name} className="map-legend-mark" data-tone={tone} data-border={border}>
                {glyph} {word}
              </li>
            ))}
            <li className="map-legend-mark" data-highlighted>
              Affected by the selection
            </li>
            <li className="map-legend-mark" data-presence="absent">
              Not read, or not there yet
            </li>
          </ul>
          <dl>
            {MAP_KEYS.map(([keys, action]) => (
              <div key={keys}>
                <dt>
                  <kbd>{keys}</kbd>
                </dt>
                <dd>{action}</dd>
              </div>
            ))}
          </dl>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
