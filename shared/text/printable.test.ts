import { expect, it } from 'vitest';
import { printable } from './printable';

it('spells out what would move the cursor or reverse the text, and leaves the rest', () => {
  expect(printable('a\u001b[2J\r\n\u009b\u202eé網')).toBe('a\\u001b[2J\\u000d\\u000a\\u009b\\u202eé網');
});
