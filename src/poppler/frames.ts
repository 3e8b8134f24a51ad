import { rmSync, statSync, unlink } from 'node:fs';
import { tmpdir } from 'node:os';
import { type Box, boxOf, type Size, toPixels } from '../model/box.js';
import { CompareError } from '../model/errors.js';
import type { FrameFile, FrameFormat } from '../model/frames.js';
import { quote } from '../model/printable.js';
import { readHead, readTail } from '../runtime/bytes.js';
import type { Workspace } from '../runtime/workspace.js';
import type { DocumentInfo } from './info.js';
import { type Message, sortMessage } from './messages.js';
import { describeFailure, runPoppler } from './run.js';
import { popplerVersion, releaseOf } from './version.js';

const MESSAGES_PER_PAGE = 5;

export interface DrawOptions {
  dpi: number;
  format: FrameFormat;
  timeoutSeconds: number;
  /** Only this part of each page, in pixels. */
  slice?: Box;
}

export type Drawing = { messages: Message[] } & (
  | { frame: FrameFile }
  /** `hard`: Poppler hung or crashed. */
  | { frame: null; failure: string; hard: boolean }
);

/** Draws `count` pages from `first` into the temporary folder. A page that hangs or crashes Poppler costs only itself. */
export async function drawPages(
  document: DocumentInfo,
  first: number,
  count: number,
  options: DrawOptions,
  workspace: Workspace,
): Promise<Drawing[]> {
  const together =
    options.format === 'ppm' ? await workspace.slot(() => drawRun(document, first, count, options, workspace)) : [];
  const rest = Array.from({ length: count - together.length }, (_, index) =>
    workspace.slot(() => drawRun(document, first + together.length + index, 1, options, workspace)),
  );
  return together.concat(...(await Promise.all(rest)));
}

/** In the background, since freeing a frame's disk blocks takes as long as comparing it. */
export function discard(drawings: Drawing[]): void {
  for (const { frame } of drawings) if (frame) unlink(frame.path, () => undefined);
}

/** One process. Its pages count up to the first that goes wrong, since Poppler reports a broken font only once. */
async function drawRun(
  document: DocumentInfo,
  first: number,
  count: number,
  options: DrawOptions,
  workspace: Workspace,
): Promise<Drawing[]> {
  const { dpi, format, slice, timeoutSeconds } = options;
  const release = releaseOf(await popplerVersion(workspace.signal));
  const output = workspace.tempPath('page');
  const paths: string[] = [];
  const messages = Array.from({ length: count + 1 }, (): Message[] => []);
  const args = ['-r', dpi, '-cropbox', '-thinlinemode', 'shape', '-progress', '-f', first, '-l', first + count - 1];
  if (format === 'png') args.push('-png');
  if (slice) args.push('-x', slice.x, '-y', slice.y, '-W', slice.width, '-H', slice.height);
  const onMessage = (line: string): boolean => {
    const path = /^\d+ \d+ (.+)$/.exec(line)?.[1];
    if (path?.startsWith(output)) return paths.push(path) > 0;
    const message = sortMessage(line, release);
    if (message)
      keep(
        messages[paths.length] ?? [],
        document.openingMessages.includes(line) ? { ...message, mend: null } : message,
      );
    return false;
  };
  const result = await runPoppler('pdftoppm', args, {
    file: document.file,
    output,
    signal: workspace.signal,
    timeoutSeconds,
    onMessage,
  });

  const drawings = paths.map((path, index): Drawing => {
    const expected = slice ?? toPixels(boxOf(document.pages[first + index - 1] as Size), dpi);
    const frame = readHeader(path, format);
    if (Math.max(Math.abs(frame.width - expected.width), Math.abs(frame.height - expected.height)) <= 1) {
      return { frame, messages: messages[index] ?? [] };
    }
    rmSync(path);
    const failure = `Poppler drew ${frame.width} × ${frame.height} pixels instead of ${expected.width} × ${expected.height}; lower --dpi, or give it more memory`;
    return { frame: null, failure, hard: false, messages: messages[index] ?? [] };
  });
  if (paths.length < count) {
    const hard = result.outcome === 'timeout' || result.outcome === 'crashed';
    drawings.push({ frame: null, failure: describeFailure(result, timeoutSeconds), hard, messages: [] });
  }
  const troubled = drawings.findIndex((drawing) => drawing.messages.some((message) => message.mend !== null));
  if (troubled >= 0) discard(drawings.splice(troubled + 1));
  return drawings;
}

/** Keeps a few distinct messages of each kind, so that a flood of harmless ones cannot hide a loss. */
function keep(kept: Message[], message: Message): void {
  const alike = kept.filter((other) => (other.mend === null) === (message.mend === null));
  if (alike.length < MESSAGES_PER_PAGE && !alike.some((other) => other.text === message.text)) kept.push(message);
}

/** Poppler ignores failed writes, so the file must prove that it is whole. */
function readHeader(path: string, format: FrameFormat): FrameFile {
  const head = readHead(path, 32);
  if (format === 'png' && readTail(path, 8).includes('IEND'))
    return { path, format, width: head.readUInt32BE(16), height: head.readUInt32BE(20) };
  const [header = '', width, height] = /^P6\n(\d+) (\d+)\n255\n/.exec(head.toString('latin1')) ?? [];
  const frame = { path, format, width: Number(width), height: Number(height) };
  if (statSync(path).size === header.length + frame.width * frame.height * 3) return frame;
  throw new CompareError(
    'unwritable-output',
    `A page could not be written whole in ${quote(tmpdir())}; free some space there, or set TMPDIR.`,
  );
}
