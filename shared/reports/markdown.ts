import type { Preview } from '../model/preview';
import type { Scene } from '../model/topology';

export function renderMarkdown(_preview: Preview, _scene: Scene): string {
  throw new Error('Not built yet.');
}
