import './effect.css';
import type { ReactElement } from 'react';
import type { Effect, Finding } from '../../shared/model/finding';

/** A value of `data-tone`, which sets `--tone`, `--tone-soft` and `--tone-border`. */
export type Tone = 'vermilion' | 'amber' | 'blue' | 'violet' | 'teal' | 'grey';

interface Mark {
  readonly glyph: string;
  readonly word: string;
  readonly tone: Tone;
}

const MARKS: Readonly<Record<Effect, Mark>> = {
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

type Marked = Pick<Finding, 'effect'> & Partial<Pick<Finding, 'refused' | 'disruptive' | 'allowed'>>;

export function markOf({ effect, refused, disruptive, allowed }: Marked): Mark {
  const mark = MARKS[effect];
  if (refused) return { ...mark, tone: 'vermilion' };
  if (allowed) return { ...mark, tone: 'grey' };
  return disruptive ? { ...mark, tone: 'amber' } : mark;
}

export function Glyph({ glyph, tone }: Pick<Mark, 'glyph' | 'tone'>): ReactElement {
  return (
    <span className="glyph" data-tone={tone} aria-hidden>
      {glyph}
    </span>
  );
}

/** The effect as a glyph and a word, so that it reads without colour. */
export function EffectMark({ finding }: { readonly finding: Marked }): ReactElement {
  const { glyph, word, tone } = markOf(finding);
  return (
    <span className="effect-mark" data-tone={tone}>
      <Glyph glyph={glyph} tone={tone} />
      {word}
    </span>
  );
}
