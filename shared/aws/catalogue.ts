import type { RuleInfo } from '../model/rule';

export const awsRules: readonly RuleInfo[] = [];
