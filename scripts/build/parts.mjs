// Cuts a program in two, so that a plain run does not load what only our `import()`s lead to. esbuild's own splitting
// makes a chunk for each set of importers, and loading those fifty files takes as long as loading everything.
import { relative } from 'node:path';
import { build } from 'esbuild';

/**
 * The code of the parts `early` and `late`. Each is a function that returns the modules that it offers, and reaches
 * those of the other through `require('PART:PATH')`. Our modules exist once; a library goes into each part that needs it.
 */
export async function buildParts(entry, options) {
  const { metafile } = await build({ ...options, entryPoints: [entry], format: 'esm', write: false });
  const edges = Object.entries(metafile.inputs)
    .filter(([importer]) => isOurs(importer))
    .flatMap(([importer, { imports }]) => imports.map((edge) => ({ ...edge, importer })))
    .filter(({ external, path, kind }) => !external && (isOurs(path) || kind === 'dynamic-import'));
  const early = new Set([entry]);
  for (const importer of early) {
    for (const edge of edges) if (edge.importer === importer && edge.kind !== 'dynamic-import') early.add(edge.path);
  }
  const partOf = (path) => (early.has(path) ? 'early' : 'late');
  const crossings = edges.filter(({ importer, path }) => partOf(importer) !== partOf(path));
  const offeredBy = (part) => [...new Set(crossings.map(({ path }) => path))].filter((path) => partOf(path) === part);

  const setup = (bundle) =>
    bundle.onResolve({ filter: /./ }, ({ importer, path }) => {
      const edge = crossings.find((each) => each.original === path && each.importer === relative('.', importer));
      return edge && { path: `${partOf(edge.path)}:${edge.path}`, external: true };
    });
  const bundle = (contents) =>
    asFunction(contents, { ...options, plugins: [{ name: 'parts', setup }, ...options.plugins] });
  const parts = { early: await bundle(`${runAtOnce(offeredBy('early'))} import './${entry}';`) };
  if (crossings.length > 0) parts.late = await bundle(runOnRequest(offeredBy('late')));
  return { metafile, parts };
}

function isOurs(path) {
  return path.startsWith('src/');
}

function runAtOnce(paths) {
  const imports = paths.map((path, index) => `import * as module${index} from './${path}';`);
  return `${imports.join('')} export const modules = { ${paths.map((path, index) => `'${path}': () => module${index}`)} };`;
}

function runOnRequest(paths) {
  return `export const modules = { ${paths.map((path) => `'${path}': () => require('./${path}')`)} };`;
}

async function asFunction(contents, options) {
  const { outputFiles } = await build({
    ...options,
    stdin: { contents, resolveDir: '.' },
    write: false,
    format: 'iife',
    globalName: '__part',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__module_url' },
    banner: { js: "(function (require, __module_url) { 'use strict';" },
    footer: { js: 'return __part.modules; })' },
  });
  // esbuild leaves such characters in regular expressions, and a single one doubles the string that Node makes of the file.
  return outputFiles[0].text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
