import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { writeExample } from '../example.mjs';
import { buildParts } from './parts.mjs';

/** Builds the command line or a worker for src/runtime/launch.ts, with V8's compiled code beside each of its parts. */
export async function buildProgram(name, entry, options) {
  await build({
    entryPoints: { [name]: 'src/runtime/launch.ts' },
    outdir: 'dist/lib',
    bundle: true,
    platform: 'node',
    banner: { js: '#!/usr/bin/env node' },
  });
  const { metafile, parts } = await buildParts(entry, options);
  mkdirSync('dist/programs', { recursive: true });
  for (const [part, code] of Object.entries(parts)) {
    const path = `dist/programs/${name}.${part}.js`;
    writeFileSync(path, code);
    writeFileSync(cacheOf(path), precompile(code));
  }
  return { metafile };
}

/**
 * Half of the command's early part, mostly in libraries, is never called, and loading its compiled code takes time.
 * So that code gives way to what a real comparison compiled. Without Poppler it stays.
 */
export async function rehearseCommand() {
  const args = [
    '--require',
    './scripts/build/rehearse.cjs',
    'dist/lib/cli.js',
    ...(await writeExample('dist/example')),
  ];
  const env = { PATH: process.env.PATH, CODE_CACHE: cacheOf('dist/programs/cli.early.js') };
  spawnSync(process.execPath, args, { env });
  rmSync('dist/example', { recursive: true });
}

function cacheOf(path) {
  return `${path}.${process.version}-${process.arch}.cache`;
}

function precompile(code) {
  // Left to itself, V8 compiles a function only when it is first called.
  setFlagsFromString('--no-lazy');
  const script = new Script(code);
  // The cache holds only under the flags that are set when it is written.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}
