// The temporary files that pdftoppm's stdout goes to: one PNG, or the PPM frames of a run one after another.

import { closeSync, openSync, statSync, unlink } from 'node:fs';
import { tmpdir } from 'node:os';
import { type Answer, known } from '../model/answer.js';
import { CompareError } from '../model/errors.js';
import type { FrameFile, FrameFormat } from '../model/frames.js';
import { quote } from '../model/printable.js';
import { readHead, readInto, readTail } from '../runtime/bytes.js';
import type { Drawing } from './document.js';

const HEADER_BYTES = 32;
/** A PNG's signature and header, with 8-bit RGB and no interlacing, as Poppler writes it. */
const POPPLER_PNG = /^89504e470d0a1a0a0000000d49484452.{16}0802000000/;

/** For each temporary frame, those of its file that are still in use. */
const inUse = new WeakMap<FrameFile, Set<FrameFile>>();

/** Makes a file, and lends its descriptor to a process. */
export async function writeInto<T>(path: string, run: (descriptor: number) => Promise<T>): Promise<T> {
  let descriptor: number;
  try {
    descriptor = openSync(path, 'wx');
  } catch (cause) {
    throw notWhole(cause);
  }
  return run(descriptor).finally(() => closeSync(descriptor));
}

/** Poppler ignores failed writes, so the file must prove that it holds `count` whole frames and nothing else. */
export function findFrames(path: string, format: FrameFormat, count: number): FrameFile[] {
  if (format === 'png') {
    const frame = pngFrameIn(path);
    if (!frame) throw notWhole();
    inUse.set(frame, new Set([frame]));
    return [frame];
  }
  let end = 0;
  const frames = Array.from({ length: count }, (): FrameFile => {
    const head = readInto(Buffer.alloc(HEADER_BYTES), path, end).toString('latin1');
    const [header, width, height] = /^P6\n(\d+) (\d+)\n255\n/.exec(head) ?? [];
    if (!header) throw notWhole();
    const frame = { path, format, offset: end + header.length, width: Number(width), height: Number(height) };
    end = frame.offset + frame.width * frame.height * 3;
    return frame;
  });
  if (statSync(path).size !== end) throw notWhole();
  const all = new Set(frames);
  for (const frame of frames) inUse.set(frame, all);
  return frames;
}

/** Undefined unless the file is a whole PNG of Poppler's. */
export function pngFrameIn(path: string): FrameFile | undefined {
  const head = readHead(path, HEADER_BYTES);
  if (!POPPLER_PNG.test(head.toString('hex')) || !readTail(path, 8).includes('IEND')) return undefined;
  return { path, format: 'png', offset: 0, width: head.readUInt32BE(16), height: head.readUInt32BE(20) };
}

/** A temporary file goes with the last of its frames; in the background, since freeing its disk blocks takes a while. */
export function discard(drawings: (Answer<Drawing> | undefined)[]): void {
  for (const { frame } of drawings.flatMap((drawing) => known(drawing) ?? [])) {
    const others = inUse.get(frame);
    if (others?.delete(frame) && others.size === 0) unlink(frame.path, () => undefined);
  }
}

function notWhole(cause?: unknown): CompareError {
  const message = `A page could not be written whole in ${quote(tmpdir())}; free some space there, or set TMPDIR.`;
  return new CompareError('unwritable-output', message, { cause });
}
