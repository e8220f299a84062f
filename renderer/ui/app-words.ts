const INPUTS = 'under “Target and inputs”';

/** The engine's advice is written for the command line. Each entry names the control that stands for a flag. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/(?:say|use) --assume-new \S*[^\s.]/g, 'choose “It does not exist yet”'],
  [/say --allow \S*[^\s.]/g, 'choose “I mean to do this”'],
  [/give --(?:subscription(?: and --resource-group)?|resource-group|location|name)\b/g, `set it ${INPUTS}`],
  [/with --param\b(?: or --parameters)?|as --var NAME=VALUE/g, INPUTS],
  [/with --state or --azure/g, 'from files or with “Connect”'],
  [/(with|use) --(?:azure|aws)\b/g, '$1 “Connect”'],
  [/with --state\b/g, 'as saved state'],
  [/with --config\b/g, 'with “Choose the Terraform folder”'],
  [/ \(--(?:aws-profile|aws-region|context|tenant)\)/g, ''],
];

export function inAppWords(message: string): string {
  return REWORDINGS.reduce((text, [flag, words]) => text.replace(flag, words), message);
}
