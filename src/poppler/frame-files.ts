// The temporary files that pdftoppm's stdout goes to: one PNG, or the PPM frames of a run one after another.
import { closeSync, openSync, statSync, unlink } from 'node:fs';
import { tmpdir } from 'node:os';
import { CompareError } from '../model/errors.js';
import type { FrameFile, FrameFormat } from '../model/frames.js';
import { quote } from '../model/printable.js';
import { readHead, readInto, readTail } from '../runtime/bytes.js';

const HEADER_BYTES = 32;

/** For each frame, those of its file that are still in use. */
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
    if (!readTail(path, 8).includes('IEND')) throw notWhole();
    const head = readHead(path, HEADER_BYTES);
    return [{ path, format, offset: 0, width: head.readUInt32BE(16), height: head.readUInt32BE(20) }];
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

/** A file goes with the last of its frames; in the background, since freeing its disk blocks takes a while. */
export function dropFrame(frame: FrameFile): void {
  const others = inUse.get(frame);
  others?.delete(frame);
  if (!others?.size) unlink(frame.path, () => undefined);
}

function notWhole(cause?: unknown): CompareError {
  const message = `A page could not be written whole in ${quote(tmpdir())}; free some space there, or set TMPDIR.`;
  return new CompareError('unwritable-output', message, { cause });
}
