// @libpdf/core exports its editor, but not the tokens, filters, keys and fonts that the object reader is built from.
// Each module here is the library's own file with another list of exports, which is why its version is pinned.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const LIBRARY = fileURLToPath(import.meta.resolve('@libpdf/core'));
/** The library warns on the console, which is the user's. */
const SILENCE = 'const console = { warn() {} };';
const DECLARED = /export (?:(?:class|function|const) (\w+)|\{(.*?)\})/g;

/** The file that declares each module's exports. */
const MODULES = {
  '#libpdf': 'src/document/pdf/objects/libpdf.d.ts',
  '#libpdf/text': 'src/document/pdf/objects/libpdf-text.d.ts',
};

export const libpdfForEsbuild = {
  name: 'libpdf',
  setup(bundle) {
    bundle.onResolve({ filter: /^#libpdf/ }, ({ path }) => ({ path: LIBRARY, suffix: path }));
    bundle.onLoad({ filter: /index\.mjs$/ }, ({ suffix }) => {
      if (!(suffix in MODULES)) return undefined;
      const names = [...readFileSync(MODULES[suffix], 'utf8').matchAll(DECLARED)].map(([, one, many]) => one ?? many);
      const contents = readFileSync(LIBRARY, 'utf8').replace(/^export \{.*/m, `${SILENCE} export { ${names} };`);
      return { contents, resolveDir: dirname(LIBRARY), pluginData: 'reader' };
    });
    // The reader needs no certificates and inflates with Node's zlib, but esbuild cannot see that these go unused.
    bundle.onResolve({ filter: /^(pkijs|asn1js|pako)$/ }, ({ path, pluginData }) =>
      pluginData === 'reader' ? { path, namespace: 'unused' } : undefined,
    );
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
