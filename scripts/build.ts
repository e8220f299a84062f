/** Builds the product into `dist/`. `npm run build -- cli backend` builds only those parts. */
import { rm, writeFile } from 'node:fs/promises';
import { type BuildOptions, build as esbuild, type Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { bundledLicences } from './bundled-licences';

const LICENCES = 'licences.md';

const PARTS = new Map<string, (outdir: string) => Promise<void>>([
  ['cli', (outdir) => bundleForNode('cli/main.ts', outdir)],
  ['backend', (outdir) => bundleForNode('backend/api/worker.ts', outdir)],
  ['renderer', buildRenderer],
  ['electron', buildElectron],
]);

const FOR_NODE: BuildOptions = {
  bundle: true,
  // What a command does not use is neither read nor parsed.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // The CommonJS build of jsonc-parser hides its imports from a bundler.
  mainFields: ['module', 'main'],
  external: ['electron'],
  plugins: [loadDependenciesAtRunTime()],
  // Bundled CommonJS libraries call require().
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

/** `devDependencies` are bundled, with all that they import: they may need another version than the project's own. */
function loadDependenciesAtRunTime(): Plugin {
  const names = Object.keys(manifest.dependencies).join('|');
  return {
    name: 'run-time dependencies',
    setup: (build) =>
      build.onResolve({ filter: new RegExp(`^(${names})(/|$)`) }, ({ importer }) =>
        importer.includes('node_modules') ? undefined : { external: true },
      ),
  };
}

async function bundleForNode(entryPoint: string, outdir: string): Promise<void> {
  const { metafile } = await esbuild({ ...FOR_NODE, entryPoints: [entryPoint], outdir, metafile: true });
  await writeFile(`${outdir}/${LICENCES}`, bundledLicences(metafile));
}

async function buildElectron(outdir: string): Promise<void> {
  await bundleForNode('electron/main.ts', outdir);
  // A sandboxed preload script has to be one CommonJS file.
  await esbuild({
    entryPoints: ['electron/preload.ts'],
    outfile: `${outdir}/preload.cjs`,
    bundle: true,
    format: 'cjs',
    external: ['electron'],
  });
}

async function buildRenderer(outdir: string): Promise<void> {
  const [vite, { default: react }] = await Promise.all([import('vite'), import('@vitejs/plugin-react')]);
  await vite.build({
    configFile: false,
    root: 'renderer',
    publicDir: false,
    logLevel: 'warn',
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      outDir: `../${outdir}`,
      emptyOutDir: false,
      license: { fileName: LICENCES },
      // The content security policy allows no font or script in a data URL.
      assetsInlineLimit: 0,
      // The files come from the local disk, so their size on a network is of no interest.
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      reportCompressedSize: false,
    },
  });
}

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : PARTS.keys()) {
  const buildPart = PARTS.get(name);
  if (!buildPart) throw new Error(`There is no part named ${name}. The parts are ${[...PARTS.keys()].join(', ')}.`);
  await rm(`dist/${name}`, { recursive: true, force: true });
  await buildPart(`dist/${name}`);
}
