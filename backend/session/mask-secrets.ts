const MASK = '••••••';
const SECRET_NAME = String.raw`[\w.-]{0,60}(?:password|secret|token|(?:private|access|shared|account|api)_?key|connection_?string)`;

/** What may lie between a name and its text: a Bicep type, or an ARM parameter's wrapping. */
const LEAD_IN = String.raw`["']?(?: string)?\s*[:=]\s*(?:\{\s*(?:"type"\s*:\s*"\w+",\s*)?"(?:default)?value"\s*:\s*)?`;

/** An ARM expression is no secret, and is worth seeing. */
const QUOTED = new RegExp(
  String.raw`(?<![\w.-])(${SECRET_NAME}${LEAD_IN})(["'])(?!\[|\2)(?:(?!\2)[^\\\n]|\\.)*\2`,
  'gi',
);
const SECURE_DEFAULT =
  /("securestring",\s*"defaultValue"\s*:\s*|@secure\(\)\s*param \w+ string = )(["'])(?!\[|\2)(?:(?!\2)[^\\\n]|\\.)*\2/gi;
const UNQUOTED_YAML = new RegExp(String.raw`^([ \t-]*${SECRET_NAME}: +)[^\s"'{$].*`, 'gim');

function maskSecretData(document: string): string {
  if (!/^[ \t-]*kind: *["']?Secret\b/m.test(document)) return document;
  return document.replace(/^( *)(?:data|stringData):.*(?:\r?\n(?:\1 .*)?$)*/gm, (block) =>
    block.replace(
      /^([ \t]*[\w.-]+:(?:[ \t]+|$)|[ \t]*)(.*)/gm,
      (_, key: string, value: string) => key + (value && MASK),
    ),
  );
}

/**
 * Source text as it can be shown on a shared screen, line for line. This goes by names and types, so it is a courtesy:
 * what is saved is never masked, and the model never holds a secret in the first place.
 */
export function maskSecrets(text: string): string {
  return text
    .split(/(?=^---)/m)
    .map(maskSecretData)
    .join('')
    .replace(QUOTED, `$1$2${MASK}$2`)
    .replace(SECURE_DEFAULT, `$1$2${MASK}$2`)
    .replace(UNQUOTED_YAML, `$1${MASK}`);
}
