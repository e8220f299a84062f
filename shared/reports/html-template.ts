import { printable } from '../text/printable';

/** Text that is HTML already. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | false | null | undefined | readonly Part[];

/** A template whose strings are escaped, so that nothing becomes markup by being forgotten. */
export function html(literals: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  return new Markup(literals.map((literal, index) => literal + sourceOf(parts[index])).join(''));
}

function sourceOf(part: Part): string {
  if (!part) return '';
  if (part instanceof Markup) return part.source;
  if (typeof part !== 'string') return part.map(sourceOf).join('');
  return printable(part).replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
