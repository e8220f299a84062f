import type { RuleInfo } from '../model/rule';

export const armRules: readonly RuleInfo[] = [];
