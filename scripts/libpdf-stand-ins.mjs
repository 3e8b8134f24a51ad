// What the parser's parts of @libpdf/core get in place of their dependencies: Node's own ciphers and hashes, which
// load and run far faster, and no cache of references.
import { createRequire } from 'node:module';

// Few files are encrypted, so node:crypto is loaded on first use.
const crypto = () => createRequire(import.meta.url)('node:crypto');

const hash = (name) => (data) => new Uint8Array(crypto().createHash(name).update(data).digest());
export const md5 = /* @__PURE__ */ hash('md5');
export const sha1 = /* @__PURE__ */ hash('sha1');
export const sha256 = /* @__PURE__ */ hash('sha256');
export const sha384 = /* @__PURE__ */ hash('sha384');
export const sha512 = /* @__PURE__ */ hash('sha512');

export const cbc = (key, iv, options) => aes('cbc', key, iv, options);
export const ecb = (key, options) => aes('ecb', key, null, options);
export const randomBytes = (count) => crypto().randomBytes(count);

export class LRUCache {
  get() {}
  set() {}
}

function aes(mode, key, iv, { disablePadding = false } = {}) {
  const run = (create) => (data) => {
    const cipher = crypto()[create](`aes-${8 * key.length}-${mode}`, key, iv);
    cipher.setAutoPadding(!disablePadding);
    return Buffer.concat([cipher.update(data), cipher.final()]);
  };
  return { encrypt: run('createCipheriv'), decrypt: run('createDecipheriv') };
}
