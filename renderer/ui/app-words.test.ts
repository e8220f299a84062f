import { expect, it } from 'vitest';
import { inAppWords } from './app-words';

it.each([
  ['If it is new, say --assume-new vnet.a.', 'If it is new, choose “It does not exist yet”.'],
  ['if it is meant, say --allow snet#delegations.', 'if it is meant, choose “I mean to do this”.'],
  ['not known; give --subscription and --resource-group.', 'not known; set it under “Target and inputs”.'],
  ['give it with --param or --parameters', 'give it under “Target and inputs”'],
  ['Give each as --var NAME=VALUE.', 'Give each under “Target and inputs”.'],
  ['Read it with --azure, or give it with --state.', 'Read it with “Connect”, or give it as saved state.'],
  ['Name one (--aws-region).', 'Name one.'],
])('rewords "%s"', (message, reworded) => {
  expect(inAppWords(message)).toBe(reworded);
});

it("leaves another tool's flags alone", () => {
  const message = 'Run "az network vnet list --subscription a --resource-group b" with --result-format Full.';
  expect(inAppWords(message)).toBe(message);
});
