import { ChevronsDownUp, ChevronsUpDown, Diff, ImageDown, Waypoints } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ReactElement, useState } from 'react';
import { rootKeyOf } from '../../../shared/map/graph';
import type { ViewState } from '../../../shared/map/view';
import { Button, IconButton } from '../../ui/button';
import { Callout } from '../../ui/callout';
import { Dialog } from '../../ui/dialog';
import { useTheme } from './canvas';
import { savePicture } from './save-picture';
import type { MapModel } from './use-map-model';

interface MapToolsProps {
  readonly model: MapModel;
  readonly state: ViewState;
  readonly hasFindings: boolean;
  readonly selectedId: string | undefined;
}

function SaveMenu({ model: { graph, layout }, state }: Pick<MapToolsProps, 'model' | 'state'>): ReactElement {
  const theme = useTheme();
  const [problem, setProblem] = useState<string>();
  const save = (format: 'svg' | 'png'): void => {
    savePicture({ graph, layout, state }, theme, format).catch((error: unknown) => setProblem(String(error)));
  };
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={ImageDown} label="Save the map" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="map-popup" align="end" sideOffset={4}>
          <DropdownMenu.Item onSelect={() => save('svg')}>Save as SVG</DropdownMenu.Item>
          <DropdownMenu.Item onSelect={() => save('png')}>Save as PNG</DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
      {problem && (
        <Dialog
          title="The map was not saved"
          description="Save it as SVG, or filter it to make it smaller."
          onClose={() => setProblem(undefined)}
        >
          <Callout kind="error">{problem}</Callout>
        </Dialog>
      )}
    </DropdownMenu.Root>
  );
}

export function MapTools({ model, state, hasFindings, selectedId }: MapToolsProps): ReactElement {
  const { graph, layout, filter, setFilter, foldAll } = model;
  const [selected] = selectedId ? graph.locate(selectedId) : [];
  const changes = filter?.only === 'changes';
  const neighbours = filter?.only === 'neighbours';
  const anyFolded = layout.boxes.some(({ form, item }) => form === 'folded' && item.kind !== 'stub');
  return (
    <>
      {hasFindings && (
        <Button
          variant="quiet"
          icon={Diff}
          title="Changes only"
          aria-pressed={changes}
          onClick={() => setFilter(changes ? undefined : { only: 'changes' })}
        >
          <span className="topology-tool-label">Changes only</span>
        </Button>
      )}
      <Button
        variant="quiet"
        icon={Waypoints}
        title="Only the selected network and its neighbours"
        aria-pressed={neighbours}
        disabled={!neighbours && !selected}
        onClick={() =>
          setFilter(neighbours || !selected ? undefined : { only: 'neighbours', key: rootKeyOf(graph, selected.key) })
        }
      >
        <span className="topology-tool-label">Neighbours</span>
      </Button>
      <IconButton icon={ChevronsDownUp} label="Fold all" onClick={() => foldAll('closed')} />
      <IconButton icon={ChevronsUpDown} label="Unfold all" disabled={!anyFolded} onClick={() => foldAll('open')} />
      <SaveMenu model={model} state={state} />
    </>
  );
}
