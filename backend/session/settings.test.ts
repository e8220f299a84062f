import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../files/testing/temporary-folder';
import { Settings } from './settings';

const entry = (path) => ({ files: [{ path, role: 'change' }], target: {}, openedAt: '2026-03-02T09:30:00.000Z' });

describe('Settings', () => {
  it('opens a saved file of version 1', async () => {
    const folder = temporaryFolder();
    copyFileSync(new URL('fixtures/settings-v1.json', import.meta.url), join(folder, 'settings.json'));
    const { preferences, recent, problem } = await new Settings(folder).read();
    expect(problem).toBeUndefined();
    expect(preferences.theme).toBe('dark');
    expect(recent[0].target).toEqual({ resourceGroup: 'rg-network' });
  });

  it('keeps the five latest entries, each once, when they are written at the same time', async () => {
    const settings = new Settings(join(temporaryFolder(), 'not yet there'));
    await Promise.all(['a', 'b', 'c', 'd', 'e', 'f', 'c'].map((path) => settings.remember(entry(path))));
    const { recent } = await settings.read();
    expect(recent.map(({ files }) => files[0].path)).toEqual(['c', 'f', 'e', 'd', 'b']);
  });

  it.each(['{ "version": 1, "pre', '{ "version": 2 }'])('reports %s, and does not overwrite it', async (text) => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'settings.json'), text);
    const settings = new Settings(folder);
    expect(await settings.read()).toMatchObject({ recent: [], problem: expect.stringContaining('settings.json') });
    await expect(settings.remember(entry('a'))).rejects.toThrow('damaged, or come from a newer version');
    expect(readFileSync(join(folder, 'settings.json'), 'utf8')).toBe(text);
  });
});
