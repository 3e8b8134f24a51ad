// Builds dist/: the WebAssembly kernels, the bundles and the type declarations. With --js, only the bundles.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { addCodeCache } from './build/code-cache.mjs';
import { digestSources, markBuilt } from './build/freshness.mjs';
import { libpdfForEsbuild } from './build/libpdf.mjs';
import { bundledLicences } from './build/licences.mjs';
import { buildPdfEditor, sharedPdfEditor } from './build/pdf-editor.mjs';

const PROGRAMS = {
  cli: 'src/cli/main.ts',
  'pixel-worker': 'src/run/pixel-worker.ts',
  'pdf-worker': 'src/document/pdf/reader-worker.ts',
  'structure-worker': 'src/document/pdf/structure/worker.ts',
  'docx-worker': 'src/document/docx/snapshot/worker.ts',
  'snapshot-worker': 'src/testing/worker.ts',
};

// Names are kept, for stack traces and profiles.
const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
  external: ['vitest', '@jest/globals', '@playwright/test'],
  plugins: [sharedPdfEditor, libpdfForEsbuild],
};

const digest = digestSources();
const onlyBundles = process.argv.includes('--js');

rmSync(onlyBundles ? 'dist/lib' : 'dist', { recursive: true, force: true });
const results = await Promise.all([
  // As CommonJS, they spare every thread Node's loader of ES modules.
  buildCommonJs(PROGRAMS, '.js'),
  buildModules({ index: 'src/index.ts', ...matchers('vitest', 'playwright', 'playwright-list', 'assert') }),
  buildCommonJs({ index: 'src/index.ts', ...matchers('jest', 'playwright', 'assert') }, '.cjs'),
  buildPdfEditor(FOR_NODE),
  buildViewer(),
]);
for (const name of ['cli', 'pdf-worker', 'structure-worker']) addCodeCache(`dist/lib/${name}.js`);
chmodSync('dist/lib/cli.js', 0o755);
markCommonJs('dist/lib');
writeFileSync('dist/THIRD-PARTY-LICENCES.txt', bundledLicences(results.map(({ metafile }) => metafile)));
if (!onlyBundles) {
  tool('asc', '--config', 'asconfig.json');
  buildTypes();
  markBuilt(digest);
}

function buildModules(entryPoints) {
  const js =
    "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);";
  return build({
    ...FOR_NODE,
    entryPoints,
    outdir: 'dist/lib',
    outExtension: { '.js': '.mjs' },
    format: 'esm',
    splitting: true,
    banner: { js },
  });
}

function buildCommonJs(entryPoints, extension) {
  return build({
    ...FOR_NODE,
    entryPoints,
    outdir: 'dist/lib',
    outExtension: { '.js': extension },
    define: { 'import.meta.url': '__module_url' },
    banner: { js: "'use strict'; const __module_url = require('node:url').pathToFileURL(__filename).href;" },
  });
}

function buildViewer() {
  return build({
    entryPoints: { viewer: 'src/report/viewer/main.ts', style: 'src/report/viewer/styles/index.css' },
    outdir: 'dist/viewer',
    bundle: true,
    minify: true,
    metafile: true,
    target: ['chrome123', 'firefox125', 'safari17.5'],
  });
}

function buildTypes() {
  tool('tsc', '--noCheck', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types');
  // TypeScript takes the module format of a declaration from the nearest package.json.
  cpSync('dist/types', 'dist/types-cjs', { recursive: true });
  markCommonJs('dist/types-cjs');
}

function markCommonJs(folder) {
  writeFileSync(`${folder}/package.json`, '{ "type": "commonjs" }\n');
}

function matchers(...names) {
  return Object.fromEntries(names.map((name) => [name, `src/testing/${name}.ts`]));
}

function tool(name, ...args) {
  execFileSync(`node_modules/.bin/${name}`, args, { stdio: 'inherit' });
}
