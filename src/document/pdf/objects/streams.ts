import { constants, inflateRawSync, inflateSync } from 'node:zlib';
import * as library from '#libpdf';
import { systemCode } from '../../../model/errors.js';
import { asBuffer, type Objects, type PdfDict, type PdfStream } from './objects.js';

/** No stream is decoded past this size, so that a small file cannot fill the memory. */
export const MAX_STREAM_BYTES = 128 * 2 ** 20;

export interface Filter {
  name: string;
  parameters?: PdfDict;
}

export interface Decoded {
  /** With a fault, as much as could be read. */
  data: Buffer;
  /** The filters that are still on the data: image codecs, and any that are unknown. */
  remaining: Filter[];
  /**
   * `irregular` data looks whole, but Poppler may read it differently. `unended` data is whole, and lacks only Flate's
   * last, empty block. `unread` data is too large or too odd.
   */
  fault?: 'cut-short' | 'corrupt' | 'wrong-checksum' | 'irregular' | 'unended' | 'unread';
}

type Step = Omit<Decoded, 'remaining'>;

const NOTHING = Buffer.alloc(0);
const SHORT_NAMES = new Map([
  ['Fl', 'FlateDecode'],
  ['LZW', 'LZWDecode'],
  ['AHx', 'ASCIIHexDecode'],
  ['A85', 'ASCII85Decode'],
  ['RL', 'RunLengthDecode'],
  ['CCF', 'CCITTFaxDecode'],
  ['DCT', 'DCTDecode'],
]);

/** The library's filters: the most that each can expand its input, and the input on which it agrees with Poppler. */
const LIBRARY_FILTERS = new Map<string, { decoder: library.Decoder; growth: number; wellFormed?: RegExp }>([
  ['ASCIIHexDecode', { decoder: new library.ASCIIHexFilter(), growth: 1, wellFormed: /^[\da-f \t\r\n]*>/i }],
  ['ASCII85Decode', { decoder: new library.ASCII85Filter(), growth: 4, wellFormed: /^[!-uz \t\r\n]*~>/ }],
  ['RunLengthDecode', { decoder: new library.RunLengthFilter(), growth: 64 }],
  ['LZWDecode', { decoder: new library.LZWFilter(), growth: 1400 }],
]);

/** Undoes a stream's filters, up to the first image codec or the filter named `stopAt`. Never throws. */
export function decodeStream(objects: Objects, stream: PdfStream, stopAt?: string): Decoded {
  try {
    const remaining = filtersOf(objects, stream);
    // Poppler ignores parameters that are not listed the way their filters are.
    const [filters, parameters] = [objects.get(stream, 'Filter'), objects.get(stream, 'DecodeParms')];
    const mismatched =
      remaining.some((filter) => filter.parameters?.size) && Array.isArray(filters) !== Array.isArray(parameters);
    let step: Step = { data: stream.raw(), fault: mismatched ? 'irregular' : undefined };
    for (let filter = remaining[0]; filter && filter.name !== stopAt; filter = remaining[0]) {
      const next = undo(objects, filter, step.data);
      if (!next) break;
      step = {
        data: next.data,
        fault: isLoss(step.fault) ? step.fault : (next.fault ?? step.fault),
      };
      remaining.shift();
    }
    return { ...step, remaining };
  } catch {
    return { data: NOTHING, remaining: [], fault: 'unread' };
  }
}

export function isLoss(fault: Decoded['fault']): boolean {
  return fault !== undefined && fault !== 'irregular' && fault !== 'unended';
}

/** A stream's filters by their full names. A predictor counts as one, named `Predictor`. */
export function filtersOf(objects: Objects, stream: PdfStream): Filter[] {
  const allParameters = objects.list(stream, objects.get(stream, 'DecodeParms') === null ? 'DP' : 'DecodeParms');
  return objects.list(stream, objects.get(stream, 'Filter') === null ? 'F' : 'Filter').flatMap((stored, index) => {
    const written = String(objects.resolve(stored));
    const name = SHORT_NAMES.get(written) ?? written;
    const parameters = objects.entries(allParameters[index]);
    const predicts =
      ['FlateDecode', 'LZWDecode'].includes(name) && (objects.integer(parameters, 'Predictor') ?? 1) !== 1;
    return (predicts ? [name, 'Predictor'] : [name]).map((name) => ({ name, parameters }));
  });
}

/** The bytes in one row of predicted data, without the PNG predictors' tag. */
export function predictorRow(objects: Objects, { parameters }: Filter): { bytes: number; tagged: boolean } {
  const read = (key: string, fallback: number): number => objects.integer(parameters, key) ?? fallback;
  const bytes = Math.ceil((read('Columns', 1) * read('Colors', 1) * read('BitsPerComponent', 8)) / 8);
  return { bytes, tagged: read('Predictor', 1) >= 10 };
}

function undo(objects: Objects, filter: Filter, data: Buffer): Step | undefined {
  const only = (...keys: string[]): library.FilterParameters => ({
    getNumber(key) {
      const value = keys.includes(key) ? objects.integer(filter.parameters, key) : undefined;
      return value === undefined ? undefined : { value };
    },
  });
  if (filter.name === 'FlateDecode') return inflate(data);
  if (filter.name === 'Predictor') {
    const { bytes, tagged } = predictorRow(objects, filter);
    // The library drops a partial row, and its TIFF predictor is right only for whole bytes.
    const wholeBytes = (objects.integer(filter.parameters, 'BitsPerComponent') ?? 8) === 8;
    const exact = bytes > 0 && (tagged ? data.length % (bytes + 1) === 0 : wholeBytes && data.length % bytes === 0);
    const parameters = only('Predictor', 'Columns', 'Colors', 'BitsPerComponent');
    return exact ? { data: asBuffer(library.applyPredictor(data, parameters)) } : undefined;
  }
  const known = LIBRARY_FILTERS.get(filter.name);
  if (!known || data.length * known.growth > 4 * MAX_STREAM_BYTES) return undefined;
  const decoded = asBuffer(known.decoder.decode(data, only('EarlyChange')));
  if (decoded.length > MAX_STREAM_BYTES) return { data: NOTHING, fault: 'unread' };
  return { data: decoded, fault: known.wellFormed?.test(data.toString('latin1')) === false ? 'irregular' : undefined };
}

function inflate(data: Buffer): Step {
  if (data.length === 0) return { data };
  const limit = { maxOutputLength: MAX_STREAM_BYTES };
  let code: string | undefined;
  try {
    return { data: inflateSync(data, limit) };
  } catch (error) {
    code = systemCode(error);
    if (code === 'ERR_BUFFER_TOO_LARGE') return { data: NOTHING, fault: 'unread' };
  }
  // Like Poppler, read the blocks without the checksum. Some writers leave it out.
  const blocks = data.subarray(2);
  try {
    return { data: inflateRawSync(blocks, limit), fault: code === 'Z_BUF_ERROR' ? 'irregular' : 'wrong-checksum' };
  } catch (error) {
    if (systemCode(error) !== 'Z_BUF_ERROR') return { data: NOTHING, fault: 'corrupt' };
    // Other writers flush all their data, and never write a last block.
    const flushed = /\0\0\xff\xff[\r\n]*$/.test(data.toString('latin1', Math.max(0, data.length - 6)));
    const partial = inflateRawSync(blocks, { ...limit, finishFlush: constants.Z_SYNC_FLUSH });
    return { data: partial, fault: flushed ? 'unended' : 'cut-short' };
  }
}
