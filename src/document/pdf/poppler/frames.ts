import type { Answer } from '../../../model/answer.js';
import { boxOf, type Size, toPixels } from '../../../model/box.js';
import type { FrameFile } from '../../../model/frames.js';
import type { Workspace } from '../../../runtime/workspace.js';
import type { Drawing, DrawOptions, Message } from '../../document.js';
import { discard, FrameOutput } from '../../frame-files.js';
import type { DocumentInfo } from './info.js';
import { findPdftoppm, releaseOf } from './installed.js';
import { sortMessage } from './messages.js';
import { describeFailure, runPoppler } from './run.js';

const MESSAGES_PER_PAGE = 5;

export type Options = DrawOptions & { timeoutSeconds: number };

/** Draws `count` pages from `first` into the temporary folder. A page that hangs or crashes Poppler costs only itself. */
export async function drawPages(
  document: DocumentInfo,
  first: number,
  count: number,
  options: Options,
  workspace: Workspace,
): Promise<Answer<Drawing>[]> {
  const together =
    options.format === 'ppm' ? await workspace.slot(() => drawRun(document, first, count, options, workspace)) : [];
  const rest = Array.from({ length: count - together.length }, (_, index) =>
    workspace.slot(() => drawRun(document, first + together.length + index, 1, options, workspace)),
  );
  return together.concat(...(await Promise.all(rest)));
}

/** One process. Its pages count up to the first that goes wrong, since Poppler reports a broken font only once. */
async function drawRun(
  document: DocumentInfo,
  first: number,
  count: number,
  options: Options,
  workspace: Workspace,
): Promise<Answer<Drawing>[]> {
  const { dpi, format, slice, band, timeoutSeconds } = options;
  const { signal } = workspace;
  const { version, env } = await findPdftoppm();
  const output = new FrameOutput(workspace, format, count);
  const messages = Array.from({ length: count + 1 }, (): Message[] => []);
  const args = ['-r', dpi, '-cropbox', '-thinlinemode', 'shape', '-progress', '-f', first, '-l', first + count - 1];
  if (format === 'png') args.push('-png');
  if (slice) args.push('-x', slice.x, '-y', slice.y, '-W', slice.width, '-H', slice.height);
  if (band) args.push('-y', band.y, '-H', band.height);
  let drawn = 0;
  const onMessage = (line: string): boolean => {
    if (/^\d+ \d+ $/.test(line)) return ++drawn > 0;
    const message = sortMessage(line, releaseOf(version));
    if (message)
      keep(messages[drawn] ?? [], document.openingMessages.includes(line) ? { ...message, mend: null } : message);
    return false;
  };
  const result = await output.write((stdout) =>
    runPoppler('pdftoppm', [...args, document.path], { stdout, env, signal, timeoutSeconds, onMessage }),
  );

  if (result.outcome !== 'done' || drawn < count) {
    // The end of the pages before the fatal one was still in the buffer, so they are drawn again.
    output.free();
    const sound = Math.min(drawn, count - 1);
    const before = sound > 0 ? await drawRun(document, first, sound, options, workspace) : [];
    const crashed = result.outcome === 'timeout' || result.outcome === 'crashed';
    const failed = { unknown: describeFailure(result, timeoutSeconds), crashed };
    return before.length === sound ? [...before, failed] : before;
  }
  const drawings = output.frames().map((frame, index) => {
    const whole = toPixels(boxOf(document.pages[first + index - 1] as Size), dpi);
    return checkSize(frame, slice ?? { ...whole, ...band }, messages[index] ?? []);
  });
  const troubled = messages.findIndex((said) => said.some(({ mend }) => mend !== null));
  if (troubled >= 0) discard(drawings.splice(troubled + 1));
  return drawings;
}

function checkSize(frame: FrameFile, expected: Size, messages: Message[]): Answer<Drawing> {
  if (Math.max(Math.abs(frame.width - expected.width), Math.abs(frame.height - expected.height)) <= 1)
    return { frame, messages };
  discard([{ frame, messages }]);
  const unknown = `Poppler drew ${frame.width} × ${frame.height} pixels instead of ${expected.width} × ${expected.height}; lower --dpi, or give it more memory`;
  return { unknown };
}

/** Keeps a few distinct messages of each kind, so that a flood of harmless ones cannot hide a loss. */
function keep(kept: Message[], message: Message): void {
  const alike = kept.filter((other) => (other.mend === null) === (message.mend === null));
  if (alike.length < MESSAGES_PER_PAGE && !alike.some((other) => other.text === message.text)) kept.push(message);
}
