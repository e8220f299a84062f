import type { Preview } from '../model/preview';
import type { Scene } from '../model/topology';

export function renderHtml(_preview: Preview, _scene: Scene): string {
  throw new Error('Not built yet.');
}
