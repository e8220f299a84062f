import { expect, it } from 'vitest';
import { choose, firstChoice } from './scope-choice';

const [a, b] = ['/subscriptions/a', '/subscriptions/b'];
const [one, two] = [`${a}/resourceGroups/rg`, `${a}/resourceGroups/rg-2`];

it('lets a group and its subscription take each other’s place', () => {
  expect(choose([a, b], [one], true)).toEqual([b, one]);
  expect(choose([b, one], [two], true)).toEqual([b, one, two]);
  expect(choose([b, one, two], [one], false)).toEqual([b, two]);
  expect(choose([b, one, two], [a], true)).toEqual([b, a]);
});

it('starts from what was read last, or from everything if none of that is visible', () => {
  expect(firstChoice({ chosen: [one, '/subscriptions/gone'], subscriptions: [{ id: 'a' }, { id: 'b' }] })).toEqual([
    one,
  ]);
  expect(firstChoice({ chosen: [one], subscriptions: [{ id: 'b' }] })).toEqual([b]);
});
