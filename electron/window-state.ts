import { readFileSync, writeFileSync } from 'node:fs';
import type { Rectangle } from 'electron';
import * as z from 'zod';

/** How much of the title bar has to be on a screen for the user to take hold of it. */
const GRIP = { width: 120, height: 24 };

const savedState = z.object({
  version: z.literal(1),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
  maximized: z.boolean(),
});

type WindowState = Omit<z.infer<typeof savedState>, 'version'>;

/** Undefined if nothing usable was saved, or if the window was on a screen that is no longer there. */
export function readWindowState(file: string, workAreas: readonly Rectangle[]): WindowState | undefined {
  try {
    const state = savedState.parse(JSON.parse(readFileSync(file, 'utf8')));
    return workAreas.some((area) => showsTitleBar(area, state.bounds)) ? state : undefined;
  } catch {
    return undefined;
  }
}

/** Synchronous, since the process ends right after its window closes. */
export function saveWindowState(file: string, state: WindowState): void {
  try {
    writeFileSync(file, JSON.stringify({ version: 1, ...state }));
  } catch (error) {
    console.error(`The window's place could not be saved: ${error}`);
  }
}

function showsTitleBar(area: Rectangle, bounds: Rectangle): boolean {
  const shownWidth = Math.min(area.x + area.width, bounds.x + bounds.width) - Math.max(area.x, bounds.x);
  const top = bounds.y - area.y;
  return shownWidth >= GRIP.width && top > -GRIP.height && top < area.height - GRIP.height;
}
