import type { Page } from '@playwright/test';

const STEPS = 30;
/** Thirty turns of this size take the map from its full size to about a twelfth of it. */
const WHEEL = 60;

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((left, right) => left - right)[Math.floor(share * (values.length - 1))] ?? Number.NaN;
}

async function panAndZoom(page: Page): Promise<void> {
  const pane = await page.getByRole('application', { name: /^Network map/ }).boundingBox();
  if (!pane) throw new Error('The map is not shown.');
  const [x, y] = [pane.x + pane.width / 2, pane.y + pane.height / 2];
  const pan = async (): Promise<void> => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 300, y + 200, { steps: STEPS });
    await page.mouse.move(x, y, { steps: STEPS });
    await page.mouse.up();
  };
  const zoom = async (turn: number, steps: number): Promise<void> => {
    for (let step = 0; step < steps; step++) await page.mouse.wheel(0, turn);
  };
  for (let stage = 0; stage < 3; stage++) {
    await pan();
    await zoom(WHEEL, STEPS / 3);
  }
  await pan();
  await zoom(-WHEEL, STEPS);
}

/** The time from each frame to the next, while real mouse input drags the map at four sizes and zooms between them. */
export async function frameTimes(page: Page): Promise<number[]> {
  // As text, since the TypeScript loader adds helpers to functions that the page does not have.
  const starts = await page.evaluateHandle<number[]>(`(() => {
    const starts = [];
    const record = () => Object.isFrozen(starts) || (starts.push(performance.now()), requestAnimationFrame(record));
    requestAnimationFrame(record);
    return starts;
  })()`);
  await panAndZoom(page);
  const times = await starts.evaluate((recorded) => Object.freeze(recorded));
  return times.slice(1).map((time, index) => time - (times[index] ?? time));
}
