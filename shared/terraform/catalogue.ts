import type { RuleInfo } from '../model/rule';

export const terraformRules: readonly RuleInfo[] = [];
