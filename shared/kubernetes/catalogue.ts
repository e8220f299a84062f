import type { RuleInfo } from '../model/rule';

export const kubernetesRules: readonly RuleInfo[] = [];
