import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { aborted, types } from 'node:util';
import { CompareError } from '../model/errors.js';
import { printable } from '../model/printable.js';

/**
 * A PDF in any form that a caller may pass, as a path or as bytes. `subject` names it in errors: "The original".
 * It avoids `instanceof`, which does not know the values of another realm, such as a test runner's sandbox.
 */
export async function readInput(given: unknown, subject: string, signal?: AbortSignal): Promise<string | Uint8Array> {
  if (typeof given === 'string' && !given.startsWith('%PDF-')) return given;
  if (types.isUint8Array(given)) return given;
  if (types.isAnyArrayBuffer(given)) return new Uint8Array(given);
  const value = Object(given);
  if (value.protocol === 'file:') return fileURLToPath(value.href);
  if (typeof value.stream === 'function' && 'size' in value) return readStream(value.stream(), subject, signal);
  if (Symbol.asyncIterator in value) return readStream(value, subject, signal);
  // An old-style stream, which cannot be iterated.
  if (typeof value.pipe === 'function') return readStream(new Readable().wrap(value), subject, signal);
  const forms = 'a path, a file: URL, bytes, a Blob or a stream';
  const hint = types.isPromise(given) ? '; await the promise first' : '';
  throw new CompareError('bad-option', `${subject} must be ${forms}${hint}.`);
}

async function readStream(stream: AsyncIterable<unknown>, subject: string, signal?: AbortSignal): Promise<Uint8Array> {
  const collect = async (source: AsyncIterable<unknown>): Promise<Uint8Array> => {
    const chunks: Uint8Array[] = [];
    for await (const chunk of source) {
      if (!types.isUint8Array(chunk)) throw new Error('it gives text or objects, not bytes; set no encoding on it');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  };
  try {
    // A stream that has stalled would not notice the signal.
    const reading = pipeline('pipe' in stream ? stream : Readable.from(stream), collect, { signal });
    return await (signal ? Promise.race([reading, aborted(signal, reading).then(() => Promise.reject())]) : reading);
  } catch (cause) {
    signal?.throwIfAborted();
    const reason = printable(String(Object(cause).message ?? cause));
    throw new CompareError('unreadable-file', `${subject} is a stream that cannot be read: ${reason}.`, { cause });
  }
}
