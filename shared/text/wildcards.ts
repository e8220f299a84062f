/**
 * Matches the whole text. `*` is any run of characters and `\` escapes; how many characters `?` takes differs between
 * tools. A regular expression would do, but could backtrack for ever.
 */
export function matchesWildcards(pattern: string, text: string, questionMark: 'one' | 'one or none'): boolean {
  const characters = [...text];
  // Whether the pattern so far can end at each position of the text.
  let reached = [true, ...characters.map(() => false)];
  for (const token of pattern.match(/\\.|./gsu) ?? []) {
    const previous = reached;
    const first = previous.indexOf(true);
    if (first < 0) return false;
    const literal = [...token].at(-1);
    reached = previous.map((wasReached, position) => {
      const followsOn = previous[position - 1] === true;
      if (token === '*') return position >= first;
      if (token === '?') return followsOn || (wasReached && questionMark === 'one or none');
      return followsOn && characters[position - 1] === literal;
    });
  }
  return reached.at(-1) === true;
}
