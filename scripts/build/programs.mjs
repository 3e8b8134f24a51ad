import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';

/**
 * Builds the command line and the workers for src/runtime/launch.ts: each is one file that holds one function, with
 * V8's compiled code beside it.
 */
export async function buildPrograms(entries, options) {
  const result = await build({
    ...options,
    entryPoints: entries,
    outdir: 'dist/programs',
    format: 'iife',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__module_url' },
    banner: { js: "(function (require, __module_url) { 'use strict';" },
    footer: { js: '})' },
  });
  await build({
    entryPoints: Object.keys(entries).map((name) => ({ in: 'src/runtime/launch.ts', out: name })),
    outdir: 'dist/lib',
    bundle: true,
    platform: 'node',
    banner: { js: '#!/usr/bin/env node' },
  });
  for (const path of Object.keys(result.metafile.outputs)) precompile(path);
  return result;
}

function precompile(path) {
  // Left to itself, V8 compiles a function only when it is first called.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(path, 'utf8'));
  // The cache holds only under the flags that are set when it is written.
  setFlagsFromString('--lazy');
  writeFileSync(`${path}.${process.version}-${process.arch}.cache`, script.createCachedData());
}
