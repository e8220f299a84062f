import { expect, it } from 'vitest';
import { spanBetween, timeOf } from './times';

const at = (day, hour) => ({ readAt: new Date(2026, 11, day, hour).toISOString() });

it('gives the date once for two reads of one day', () => {
  const time = new Date(2026, 11, 1, 14).toLocaleTimeString(undefined, { timeStyle: 'short' });
  expect(spanBetween(at(1, 9), at(1, 14))).toBe(`${timeOf(at(1, 9))} → ${time}`);
  expect(spanBetween(at(1, 9), at(2, 14))).toBe(`${timeOf(at(1, 9))} → ${timeOf(at(2, 14))}`);
  expect(spanBetween({}, {})).toBe('open files → open files');
});
