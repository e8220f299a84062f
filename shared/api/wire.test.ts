import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fromWire, toWire } from './wire';

it('carries any mixture of JSON and bytes', () => {
  const file = fc.record({ name: fc.string({ unit: 'grapheme' }), bytes: fc.uint8Array(), more: fc.jsonValue() });
  const check = (files) => {
    const expected = files.map((entry) => ({ ...entry, more: JSON.parse(JSON.stringify(entry.more)) }));
    expect(fromWire(toWire(files))).toEqual(expected);
  };
  fc.assert(fc.property(fc.array(file), check), { seed: 1 });
});

it('carries undefined, a Buffer, and a key named __proto__', () => {
  expect(fromWire(toWire(undefined))).toBeUndefined();
  expect(fromWire(toWire({ bytes: Buffer.from('a\nb') }))).toEqual({ bytes: Uint8Array.of(97, 10, 98) });
  expect(Object.keys(fromWire(toWire(JSON.parse('{"__proto__": 1}'))))).toEqual(['__proto__']);
});
