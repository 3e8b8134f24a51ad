// The temporary files that pdftoppm's stdout goes to: one PNG, or the PPM frames of a run one after another.

import { randomBytes } from 'node:crypto';
import { closeSync, openSync, unlink, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { type Answer, known } from '../model/answer.js';
import { CompareError } from '../model/errors.js';
import type { FrameFile, FrameFormat } from '../model/frames.js';
import { quote } from '../model/printable.js';
import { readHead, readInto, readTail } from '../runtime/bytes.js';
import type { Workspace } from '../runtime/workspace.js';
import type { Drawing } from './document.js';

const HEADER_BYTES = 32;
/** A PNG's signature and header, with 8-bit RGB and no interlacing, as Poppler writes it. */
const POPPLER_PNG = /^89504e470d0a1a0a0000000d49484452.{16}0802000000/;

/** For each temporary frame, those of its file that are still in use, and what becomes of the file after the last. */
const inUse = new WeakMap<FrameFile, { frames: Set<FrameFile>; free(): void }>();
/** The files of runs that have been judged. Writing over one spares the system finding and clearing as much memory again. */
const spareFiles = new WeakMap<Workspace, string[]>();

/** The file that one process writes `count` frames into. */
export class FrameOutput {
  private readonly path: string;
  private readonly spares?: string[];
  private readonly flags: 'r+' | 'wx';
  /** Written where the process stopped, since a file that is used again may go on with older frames. */
  private readonly endMark = randomBytes(16);

  constructor(
    workspace: Workspace,
    private readonly format: FrameFormat,
    private readonly count: number,
  ) {
    if (!spareFiles.has(workspace)) spareFiles.set(workspace, []);
    this.spares = count > 1 ? spareFiles.get(workspace) : undefined;
    const spare = this.spares?.pop();
    this.path = spare ?? workspace.tempPath(`pages.${format}`);
    this.flags = spare ? 'r+' : 'wx';
  }

  /** Lends the file's descriptor to the process. */
  async write<T>(run: (descriptor: number) => Promise<T>): Promise<T> {
    const descriptor = orNotWhole(() => openSync(this.path, this.flags));
    try {
      const result = await run(descriptor);
      if (this.format === 'ppm') orNotWhole(() => writeSync(descriptor, this.endMark));
      return result;
    } finally {
      closeSync(descriptor);
    }
  }

  /** Poppler ignores failed writes, so the file must prove that it got whole frames and nothing else. */
  frames(): FrameFile[] {
    const frames = this.format === 'png' ? [pngFrameIn(this.path) ?? notWhole()] : this.ppmFrames();
    const use = { frames: new Set(frames), free: () => this.free() };
    for (const frame of frames) inUse.set(frame, use);
    return frames;
  }

  /** A file goes in the background, since freeing its disk blocks takes a while. */
  free(): void {
    if (this.spares) this.spares.push(this.path);
    else unlink(this.path, () => undefined);
  }

  private ppmFrames(): FrameFile[] {
    const { path, format, endMark } = this;
    let end = 0;
    const frames = Array.from({ length: this.count }, (): FrameFile => {
      const head = readInto(Buffer.alloc(HEADER_BYTES), path, end).toString('latin1');
      const [header, width, height] = /^P6\n(\d+) (\d+)\n255\n/.exec(head) ?? notWhole();
      const frame = { path, format, offset: end + header.length, width: Number(width), height: Number(height) };
      end = frame.offset + frame.width * frame.height * 3;
      return frame;
    });
    return readInto(Buffer.alloc(endMark.length), path, end).equals(endMark) ? frames : notWhole();
  }
}

/** Undefined unless the file is a whole PNG of Poppler's. */
export function pngFrameIn(path: string): FrameFile | undefined {
  const head = readHead(path, HEADER_BYTES);
  if (!POPPLER_PNG.test(head.toString('hex')) || !readTail(path, 8).includes('IEND')) return undefined;
  return { path, format: 'png', offset: 0, width: head.readUInt32BE(16), height: head.readUInt32BE(20) };
}

/** A temporary file is freed with the last of its frames. */
export function discard(drawings: (Answer<Drawing> | undefined)[]): void {
  for (const { frame } of drawings.flatMap((drawing) => known(drawing) ?? [])) {
    const use = inUse.get(frame);
    if (use?.frames.delete(frame) && use.frames.size === 0) use.free();
  }
}

function orNotWhole<T>(write: () => T): T {
  try {
    return write();
  } catch (cause) {
    return notWhole(cause);
  }
}

function notWhole(cause?: unknown): never {
  const message = `A page could not be written whole in ${quote(tmpdir())}; free some space there, or set TMPDIR.`;
  throw new CompareError('unwritable-output', message, { cause });
}
