import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

/** The licences of the libraries in a bundle, which have to travel with it. */
export function bundledLicences({ inputs }: Metafile): string {
  const folders = new Map<string, string>();
  for (const path of Object.keys(inputs)) {
    const [folder, name] = PACKAGE_FOLDER.exec(path) ?? [];
    if (folder && name) folders.set(name, folder);
  }
  const sections = [...folders].map(([name, folder]) => `## ${name}\n\n${licenceIn(folder)}\n`);
  return ['# Licences of bundled libraries\n', ...sections.sort()].join('\n');
}

function licenceIn(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return readFileSync(join(folder, file), 'utf8').trim();
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).license;
}
