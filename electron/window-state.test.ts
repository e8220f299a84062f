import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../backend/files/testing/temporary-folder';
import { readWindowState } from './window-state';

const sample = join(import.meta.dirname, 'fixtures', 'window-v1.json');
const laptop = { x: 0, y: 0, width: 1920, height: 1080 };
const monitor = { x: 1920, y: 0, width: 2560, height: 1440 };

it('opens a file of version 1', () => {
  expect(readWindowState(sample, [laptop, monitor])).toMatchObject({
    bounds: { x: 2100, y: 80, width: 1300, height: 820 },
    maximized: true,
  });
});

it('forgets a place on a screen that was unplugged', () => {
  expect(readWindowState(sample, [laptop])).toBeUndefined();
});

it.each([
  ['cut short', '{"version":1,"bou'],
  ['from a later version', '{"version":2,"bounds":{"x":0,"y":0,"width":900,"height":700},"maximized":false}'],
  [
    'with its title bar above the screen',
    '{"version":1,"bounds":{"x":0,"y":-300,"width":900,"height":700},"maximized":false}',
  ],
])('ignores a file %s', (_case, text) => {
  expect(readWindowState(join(temporaryFolder({ 'window.json': text }), 'window.json'), [laptop])).toBeUndefined();
});
