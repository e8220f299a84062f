import type { Effect, Finding } from '../model/finding';

export type Tone = 'vermilion' | 'amber' | 'blue' | 'violet' | 'teal' | 'grey';

/** How an effect is shown everywhere: a glyph and a word, so that it reads without its colour. */
export interface Sign {
  readonly glyph: string;
  readonly word: string;
  readonly tone: Tone;
}

const SIGNS: Readonly<Record<Effect, Sign>> = {
  create: { glyph: '+', word: 'Create', tone: 'blue' },
  modify: { glyph: '~', word: 'Modify', tone: 'blue' },
  detach: { glyph: '⊘', word: 'Detach', tone: 'amber' },
  delete: { glyph: '−', word: 'Delete', tone: 'vermilion' },
  recreate: { glyph: '±', word: 'Recreate', tone: 'vermilion' },
  reject: { glyph: '×', word: 'Reject', tone: 'vermilion' },
  ignored: { glyph: '≠', word: 'Ignored', tone: 'amber' },
  unknown: { glyph: '?', word: 'Unknown', tone: 'violet' },
  noise: { glyph: '≈', word: 'Noise', tone: 'grey' },
};

export type Signed = Pick<Finding, 'effect'> & Partial<Pick<Finding, 'refused' | 'disruptive' | 'allowed'>>;

export function signOf({ effect, refused, disruptive, allowed }: Signed): Sign {
  const sign = SIGNS[effect];
  if (refused) return { ...sign, tone: 'vermilion' };
  if (allowed) return { ...sign, tone: 'grey' };
  return disruptive ? { ...sign, tone: 'amber' } : sign;
}
