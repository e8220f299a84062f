import { useSyncExternalStore } from 'react';
import type { Size } from '../../../shared/map/layout/geometry';
import type { Theme } from '../../../shared/map/palette';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function currentTheme(): Theme {
  const chosen = document.documentElement.dataset.theme;
  if (chosen === 'light' || chosen === 'dark') return chosen;
  return prefersDark.matches ? 'dark' : 'light';
}

function watchTheme(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  prefersDark.addEventListener('change', onChange);
  return () => {
    observer.disconnect();
    prefersDark.removeEventListener('change', onChange);
  };
}

/** For what is painted rather than styled. */
export function useTheme(): Theme {
  return useSyncExternalStore(watchTheme, currentTheme);
}

/** Gives a canvas one pixel for each of the screen's, to be drawn on in CSS pixels. */
export function fitCanvas(context: CanvasRenderingContext2D, size: Size): void {
  const { canvas } = context;
  const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
}
