// Starts a program: the command line or a worker. The build copies this to dist/lib/NAME.js for each of them, as
// CommonJS, which spares every thread Node's loader of ES modules.
// Compiling a program takes much of a short run, so the build does it, and keeps V8's code beside the source.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

const source = join(__dirname, '../programs', basename(__filename));
const compiled = `${source}.${process.version}-${process.arch}.cache`;

// Under another Node, or with other flags, V8 compiles the source as usual.
const cachedData = existsSync(compiled) ? readFileSync(compiled) : undefined;
const script = new Script(readFileSync(source, 'utf8'), { filename: source, cachedData });
script.runInThisContext()(require, pathToFileURL(__filename).href);
