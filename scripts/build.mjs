// Builds dist/: the WebAssembly kernels, the bundles and the type declarations.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { libpdfForEsbuild } from './libpdf.mjs';

const tool = (name, ...args) => execFileSync(`node_modules/.bin/${name}`, args, { stdio: 'inherit' });
const entries = {
  cli: 'src/cli/main.ts',
  index: 'src/index.ts',
  'pixel-worker': 'src/pixels/worker.ts',
  'pdf-worker': 'src/pdf/worker.ts',
};

rmSync('dist/lib', { recursive: true, force: true });
await build({
  entryPoints: Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path))),
  outdir: 'dist/lib',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  plugins: [libpdfForEsbuild],
  banner: {
    js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
  },
});
if (!process.argv.includes('--js')) {
  if (existsSync('assembly/index.ts')) tool('asc', '--config', 'asconfig.json');
  tool('tsc', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types');
}
