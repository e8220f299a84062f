import { expect, it } from 'vitest';
import { isAllowedLink } from './links';

it('lets the window open the evidence of every rule', () => {
  const catalogues = Object.values(import.meta.glob('../shared/*/catalogue.ts', { eager: true }));
  const references = catalogues
    .flatMap((exported) => Object.values(exported).flat())
    .flatMap((rule) => rule.reference ?? []);
  expect(references.length).toBeGreaterThan(20);
  expect(references.filter((reference) => !isAllowedLink(reference))).toEqual([]);
});
