import { describe, expect, it } from 'vitest';
import { runTool } from './run-tool';

const node = process.execPath;
const forever = ['-e', 'setInterval(() => {}, 1000)'];

describe('runTool', () => {
  it('passes arguments as they are, with no shell', async () => {
    const name = 'a b; echo $HOME & "c" %PATH%';
    const result = await runTool(node, ['-e', 'console.log(process.argv[1], process.env.EXTRA)', name], {
      env: { EXTRA: 'set' },
    });
    expect(result).toEqual({ status: 'succeeded', stdout: `${name} set`, stderr: '' });
  });

  it('tells a missing program from one that fails', async () => {
    expect(await runTool('subnetkeeper-no-such-program', [])).toEqual({ status: 'not-installed' });
    const result = await runTool(node, ['-e', 'console.error("\\x1b[31mbad\\x1b[0m"); process.exit(3)']);
    expect(result).toEqual({ status: 'failed', stdout: '', stderr: 'bad' });
  });

  it('stops a program that hangs', async () => {
    await expect(runTool(node, forever, { timeoutSeconds: 1 })).rejects.toThrow('did not finish within 1 second.');
  });

  it('stops when it is aborted', async () => {
    await expect(runTool(node, forever, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
  });

  it('says why a program could not be started', async () => {
    await expect(runTool(node, [], { cwd: 'no-such-folder' })).rejects.toThrow('could not be started');
  });
});
