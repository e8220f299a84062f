import type { RuleInfo } from '../model/rule';

export const whatIfRules: readonly RuleInfo[] = [];
