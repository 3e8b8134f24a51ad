// Starts a program: the command line or a worker. The build copies this to dist/lib/NAME.js for each of them.
// Compiling a program takes much of a short run, so the build does it, and keeps V8's code beside the source.
import { createRequire } from 'node:module';

// An import of a built-in module loads all of its lazy parts; require does not.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require('node:fs') as typeof import('node:fs');
const { Script } = require('node:vm') as typeof import('node:vm');

const source = new URL(import.meta.url.replace(/lib(\/[^/]+)$/, 'programs$1'));
const compiled = new URL(`${source}.${process.version}-${process.arch}.cache`);

// Under another Node, or with other flags, V8 compiles the source as usual.
const cachedData = existsSync(compiled) ? readFileSync(compiled) : undefined;
const script = new Script(readFileSync(source, 'utf8'), { filename: source.href, cachedData });
script.runInThisContext()(require, import.meta.url);
