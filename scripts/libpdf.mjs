// @libpdf/core exports only its whole editor, with 2 MB of fonts and certificate code. Both plugins here turn
// `#libpdf` into just the parser's parts (typed in src/document/pdf/objects/libpdf.d.ts), which is why its version is pinned.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const LIBRARY = fileURLToPath(import.meta.resolve('@libpdf/core'));
const STAND_INS = fileURLToPath(new URL('libpdf-stand-ins.mjs', import.meta.url));
const SILENCE = 'const console = { warn() {} };';

const DECLARED = /export (?:(?:class|function|const) (\w+)|\{(.*?)\})/g;

/** The file that declares each module's exports, and the library's source files that it keeps. */
const MODULES = {
  '#libpdf': {
    types: 'src/document/pdf/objects/libpdf.d.ts',
    sources: /^\/\/#region src\/(objects|io|filters|parser|security|helpers\/(buffer|encoding|format|strings))/,
  },
  '#libpdf/text': {
    types: 'src/document/pdf/objects/libpdf-text.d.ts',
    sources: /^\/\/#region /,
  },
};

export const libpdfForEsbuild = {
  name: 'libpdf',
  setup(bundle) {
    bundle.onResolve({ filter: /^#libpdf/ }, ({ path }) => ({ path: LIBRARY, suffix: path }));
    bundle.onLoad({ filter: /index\.mjs$/ }, ({ suffix }) => {
      if (!(suffix in MODULES)) return undefined;
      const { types, sources } = MODULES[suffix];
      const parts = [...readFileSync(types, 'utf8').matchAll(DECLARED)].map(([, one, many]) => one ?? many);
      const [imports, ...regions] = readFileSync(LIBRARY, 'utf8').split(/^(?=\/\/#region |export \{)/m);
      const kept = [SILENCE, imports, ...regions.filter((region) => sources.test(region)), `export { ${parts} };`];
      return { contents: kept.join('\n'), resolveDir: dirname(LIBRARY), pluginData: 'parser' };
    });
    bundle.onResolve({ filter: /^[@a-z]/ }, ({ path, pluginData }) => {
      if (pluginData !== 'parser') return undefined;
      // Of the other dependencies only pako is used, for which src/document/pdf/objects/streams.ts puts Node's zlib.
      return /^(@noble|lru-cache)/.test(path) ? { path: STAND_INS } : { path, namespace: 'unused' };
    });
    bundle.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};

export const libpdfForVitest = {
  name: 'libpdf',
  enforce: 'pre',
  resolveId: (id) => (id in MODULES ? `\0${id.slice(1)}` : undefined),
  async load(id) {
    if (!id.startsWith('\0libpdf')) return undefined;
    const options = { bundle: true, write: false, format: 'esm', platform: 'node', plugins: [libpdfForEsbuild] };
    const { outputFiles } = await build({ stdin: { contents: `export * from '#${id.slice(1)}';` }, ...options });
    return outputFiles[0].text;
  },
};
