#!/usr/bin/env node
import { join } from 'node:path';
import { runBundle } from './compiled-program';

// The build makes this file `dist/cli/main.js`, and `main.ts` the bundle beside it.
runBundle(join(__dirname, 'program.cjs'));
