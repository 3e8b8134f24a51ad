// Starts a program: the command line or a worker. The build copies this to dist/lib/NAME.js for each of them, as
// CommonJS, which spares every thread Node's loader of ES modules. scripts/build/parts.mjs explains the parts.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

type Modules = Record<string, () => unknown>;

/** Node takes milliseconds to load these, and most runs never call them. */
const SELDOM_USED = /^(node:)?(crypto|fs\/promises|v8|worker_threads)$/;

const parts: Record<string, Modules> = {};

parts.early = readPart('early');

function load(id: string): unknown {
  if (SELDOM_USED.test(id)) return new Proxy({}, { get: (_, name) => require(id)[name] });
  const [, part, path = ''] = /^(early|late):(.*)/.exec(id) ?? [];
  if (part === undefined) return require(id);
  parts[part] ??= readPart(part);
  return parts[part][path]?.();
}

/** Compiling a program takes much of a short run, so the build does it, and keeps V8's code beside the source. */
function readPart(part: string): Modules {
  const source = join(__dirname, `../programs/${basename(__filename, '.js')}.${part}.js`);
  const compiled = `${source}.${process.version}-${process.arch}.cache`;
  // Under another Node, or with other flags, V8 compiles the source as usual.
  const cachedData = existsSync(compiled) ? readFileSync(compiled) : undefined;
  const script = new Script(readFileSync(source, 'utf8'), { filename: source, cachedData });
  return script.runInThisContext()(load, pathToFileURL(__filename).href);
}
