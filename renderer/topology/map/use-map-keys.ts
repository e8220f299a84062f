import { type KeyboardEvent, useState } from 'react';
import { nearestStop, nextStop, type Stop, stopsOf } from '../../../shared/map/cursor';
import { cameraFor, fitted, visibleRect } from '../../../shared/map/framing';
import { centreOf, type Point } from '../../../shared/map/layout/geometry';
import type { MapLayout } from '../../../shared/map/layout/types';
import type { MapActions } from './map-context';
import type { CameraControl } from './use-camera';

const DIRECTIONS = new Map<string, Point>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);
const PAN = 120;
export const ZOOM_STEP = 1.3;

export const MAP_KEYS = [
  ['Arrows', 'Move between items'],
  ['Enter', 'Select'],
  ['Space', 'Fold or unfold'],
  ['Shift + arrows', 'Pan'],
  ['+ − 0', 'Zoom in, out, to all'],
] as const;

interface MapKeys {
  readonly cursor: Stop | undefined;
  dropCursor(): void;
  /** True if the key was the map's. */
  press(event: KeyboardEvent): boolean;
}

/** The map is one tab stop with a cursor of its own, which also reaches what is out of view and so not in the page. */
export function useMapKeys(
  layout: MapLayout,
  selected: ReadonlySet<string>,
  actions: MapActions,
  control: CameraControl,
): MapKeys {
  const [cursor, setCursor] = useState<Stop>();

  const move = (direction: Point): void => {
    const stops = stopsOf(layout);
    const from = stops.find(({ key }) => (cursor ? key === cursor.key : selected.has(key)));
    const middle = centreOf(visibleRect(control.camera(), control.pane()));
    const stop = from ? (nextStop(stops, from, direction) ?? from) : nearestStop(stops, middle);
    if (!stop) return;
    setCursor(stop);
    control.moveTo(
      cameraFor(layout.placeOf(stop.key) ?? { ...stop, surroundings: stop }, control.camera(), control.pane()),
      'jump',
    );
  };

  const pan = (direction: Point): void => {
    const { x, y, zoom } = control.camera();
    control.moveTo({ x: x - direction.x * PAN, y: y - direction.y * PAN, zoom }, 'jump');
  };

  const press = ({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean => {
    if (ctrlKey || metaKey || altKey) return false;
    const direction = DIRECTIONS.get(key);
    if (direction) (shiftKey ? pan : move)(direction);
    else if (key === '+' || key === '=') control.zoomBy(ZOOM_STEP);
    else if (key === '-') control.zoomBy(1 / ZOOM_STEP);
    else if (key === '0') control.moveTo(fitted(layout.bounds, control.pane()));
    else if (key === 'Enter' && cursor) actions.choose(cursor.item);
    else if (key === ' ' && cursor) actions.toggle(cursor.item);
    else return false;
    return true;
  };

  return { cursor, dropCursor: () => setCursor(undefined), press };
}
