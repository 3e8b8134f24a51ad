// Builds dist/: the WebAssembly kernels, the bundles and the type declarations. With --js, only the bundles.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { digestSources, markBuilt } from './build/freshness.mjs';
import { bundledLicences } from './build/licences.mjs';
import { libpdfForEsbuild } from './libpdf.mjs';

const tool = (name, ...args) => execFileSync(`node_modules/.bin/${name}`, args, { stdio: 'inherit' });
const matchers = (...names) => Object.fromEntries(names.map((name) => [name, `src/testing/${name}.ts`]));
const RUNNERS = ['vitest', '@jest/globals', '@playwright/test'];
const entries = {
  cli: 'src/cli/main.ts',
  index: 'src/index.ts',
  'pixel-worker': 'src/pixels/worker.ts',
  'pdf-worker': 'src/pdf/worker.ts',
  'structure-worker': 'src/structure/worker.ts',
  'snapshot-worker': 'src/testing/worker.ts',
  ...matchers('vitest', 'playwright', 'assert'),
};

const digest = digestSources();
const onlyBundles = process.argv.includes('--js');

rmSync(onlyBundles ? 'dist/lib' : 'dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path))),
  outdir: 'dist/lib',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  metafile: true,
  external: RUNNERS,
  plugins: [libpdfForEsbuild],
  banner: {
    js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
  },
});
await build({
  entryPoints: matchers('jest', 'playwright', 'assert'),
  outdir: 'dist/lib',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: RUNNERS,
  define: { 'import.meta.url': '__module_url' },
  banner: { js: "'use strict'; const __module_url = require('node:url').pathToFileURL(__filename).href;" },
});
await build({
  entryPoints: { viewer: 'src/report/viewer/main.ts', style: 'src/report/viewer/styles/index.css' },
  outdir: 'dist/viewer',
  bundle: true,
  minify: true,
  target: ['chrome123', 'firefox125', 'safari17.5'],
});
chmodSync('dist/lib/cli.js', 0o755);
writeFileSync('dist/THIRD-PARTY-LICENCES.txt', bundledLicences([metafile]));
if (!onlyBundles) {
  tool('asc', '--config', 'asconfig.json');
  tool('tsc', '--noCheck', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types');
  // TypeScript takes the module format of a declaration from the nearest package.json.
  cpSync('dist/types', 'dist/types-cjs', { recursive: true });
  writeFileSync('dist/types-cjs/package.json', '{ "type": "commonjs" }\n');
  markBuilt(digest);
}
