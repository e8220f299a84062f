import { writeFileSync } from 'node:fs';
import { printRules } from '../shared/rules/catalogue';

writeFileSync('docs/rules.md', printRules());
