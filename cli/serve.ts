import { type Command, InvalidArgumentError } from 'commander';
import type { ServeOptions } from './serve/run';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('open the app in a browser, served to this machine only')
    .argument('[file...]', 'changes and state to open')
    .option('--port <number>', 'the port on 127.0.0.1 (default: a free one)', parsePort)
    .option('--no-open', 'print the address, and open no browser')
    .action(async (files: string[], options: ServeOptions) => (await import('./serve/run')).runServe(files, options));
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('A port is from 0 to 65535.');
  return Number(text);
}
