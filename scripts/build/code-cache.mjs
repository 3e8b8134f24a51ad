// Compiling a program takes longer than comparing a page, so each starts from V8's code cache. Another release of Node
// rejects the cache, and compiles as usual.
import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const STARTER = `#!/usr/bin/env node
const { readFileSync } = require('node:fs');
const filename = __filename.replace(/js$/, 'bundle.js');
const options = { filename, cachedData: readFileSync(__filename.replace(/js$/, 'cache')) };
new (require('node:vm').Script)(readFileSync(filename, 'utf8'), options).runInThisContext()(exports, require, module, __filename, __dirname);
`;

export function addCodeCache(path) {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(path, 'utf8').replace(/^#!.*/, '')}\n})`;
  // Otherwise only the outermost function would be compiled.
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  writeFileSync(path.replace(/js$/, 'bundle.js'), source);
  writeFileSync(path.replace(/js$/, 'cache'), script.createCachedData());
  writeFileSync(path, STARTER);
}
