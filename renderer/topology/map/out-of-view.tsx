import { useViewportStore } from '@xyflow/react';
import { ArrowRight } from 'lucide-react';
import { type ReactElement, useMemo, useRef } from 'react';
import { type Camera, cameraFor, visibleRect } from '../../../shared/map/framing';
import { centreOf, encloses, type Size } from '../../../shared/map/layout/geometry';
import { alarmsOf, type MarkedRect } from '../../../shared/map/outline';
import { formatNumber } from '../../../shared/text/words';
import { Button } from '../../ui/button';
import { useMap } from './map-context';
import { useCamera } from './use-camera';

function unseen(alarms: readonly MarkedRect[], camera: Camera, pane: Size): MarkedRect[] {
  const area = visibleRect(camera, pane);
  return alarms.filter((alarm) => !encloses(area, centreOf(alarm)));
}

/** A loss is never hidden, not even by the edge of the pane. This counts those beyond it, and goes to each in turn. */
export function OutOfView({ onGo }: { onGo(): void }): ReactElement | undefined {
  const { graph, layout, state } = useMap();
  const control = useCamera();
  const alarms = useMemo(() => alarmsOf({ graph, layout, state }), [graph, layout, state]);
  const amount = useViewportStore((pane) => {
    const [x, y, zoom] = pane.transform;
    return unseen(alarms, { x, y, zoom }, pane).length;
  });
  const visited = useRef(-1);
  if (amount === 0) return undefined;

  const goToNext = (): void => {
    const [camera, pane] = [control.camera(), control.pane()];
    const inTurn = [...alarms.slice(visited.current + 1), ...alarms];
    const [next] = unseen(inTurn, camera, pane);
    const place = next && layout.placeOf(next.key);
    if (!next || !place) return;
    visited.current = alarms.indexOf(next);
    onGo();
    control.moveTo(cameraFor(place, camera, pane));
  };
  return (
    <Button data-tone="vermilion" title="Go to the next loss or refusal that is out of view" onClick={goToNext}>
      {formatNumber(amount)} more out of view
      <ArrowRight size={13} aria-hidden />
    </Button>
  );
}
