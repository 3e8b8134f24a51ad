import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { known } from '../../../model/answer.js';
import { areaOf } from '../../../model/box.js';
import { CompareError } from '../../../model/errors.js';
import { readInto } from '../../../runtime/bytes.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { drawPages } from './frames.js';
import { type DocumentInfo, readInfo } from './info.js';
import { popplerVersion } from './installed.js';
import { runPoppler } from './run.js';
import { baseFonts, JAPANESE_FONT, samplePdf } from './sample-pdf.js';

export interface Diagnosis {
  subject: string;
  /** A warning concerns only some documents, and what is optional only some commands. */
  state: 'ok' | 'optional' | 'warning' | 'failed';
  /** What was found and, unless that is well, how to mend it. */
  detail: string;
}

interface Probe {
  subject: string;
  /** Font dictionaries, by name. */
  fonts: Record<string, string>;
  /** Two PDF strings that must look different from each other and from an empty page. */
  strings: [string, string];
  otherwise: Diagnosis['state'];
  mend: string;
  /** Where the system's packages cannot help a Poppler from conda. */
  condaMend?: string;
}

const TIMEOUT_SECONDS = 60;

const PROBES: Probe[] = [
  {
    subject: 'base fonts',
    fonts: baseFonts('Helvetica', 'Times-Roman', 'Courier'),
    strings: ['(1238)', '(1288)'],
    otherwise: 'failed',
    mend: 'install the base fonts, for example with "apt-get install fonts-urw-base35"',
  },
  {
    subject: 'symbol fonts',
    fonts: baseFonts('Symbol', 'ZapfDingbats'),
    strings: ['(a)', '(b)'],
    otherwise: 'warning',
    mend: 'for formulas and ticked boxes, install them, for example with "apt-get install fonts-urw-base35"',
  },
  {
    subject: 'encoding data',
    fonts: { 'text in a Japanese encoding': JAPANESE_FONT },
    // A Latin letter and a kanji each, since the substitute font may have only one kind.
    strings: ['<0041 65e5>', '<0042 672c>'],
    otherwise: 'failed',
    mend: 'install it, for example with "apt-get install poppler-data", or use a build of Poppler that finds its data',
    condaMend: `conda's Poppler reads only its own poppler-data, and recent builds miss even that; run "conda install poppler=24.02 poppler-data", or put your system's Poppler first on PATH`,
  },
  {
    subject: 'CJK fonts',
    fonts: { 'Japanese characters': JAPANESE_FONT },
    strings: ['<65e5>', '<672c>'],
    otherwise: 'warning',
    mend: 'for PDFs that do not embed their CJK fonts, install one, for example with "apt-get install fonts-noto-cjk"',
  },
];

/** Examines Poppler by having it draw text, since it leaves out what it lacks and still reports success. */
export async function examinePoppler(workspace: Workspace): Promise<Diagnosis[]> {
  const tools = await examineTools(workspace.signal);
  if (tools.state !== 'ok') return [tools];
  const fonts = await Promise.all(PROBES.map((probe) => examineFonts(probe, workspace)));
  // A failure makes the lesser probes fail as well, and their advice would then be wrong.
  const failed = fonts.some(({ state }) => state === 'failed');
  return [tools, ...fonts.filter(({ state }) => !failed || state !== 'warning')];
}

async function examineTools(signal: AbortSignal): Promise<Diagnosis> {
  const subject = 'Poppler';
  try {
    const version = await popplerVersion();
    for (const tool of ['pdfinfo', 'pdftotext', 'pdfimages'] as const) {
      const { outcome } = await runPoppler(tool, ['-v'], { signal, timeoutSeconds: TIMEOUT_SECONDS });
      if (outcome !== 'done')
        return { subject, state: 'failed', detail: `${tool} does not run; install Poppler again.` };
    }
    return { subject, state: 'ok', detail: `version ${version}` };
  } catch (error) {
    if (!(error instanceof CompareError)) throw error;
    return { subject, state: 'failed', detail: error.message };
  }
}

async function examineFonts(
  { subject, fonts, strings, otherwise, mend, condaMend }: Probe,
  workspace: Workspace,
): Promise<Diagnosis> {
  const lost: string[] = [];
  for (const [name, font] of Object.entries(fonts)) {
    if (!(await drawsDistinctly(font, ['()', ...strings], workspace))) lost.push(name);
  }
  if (lost.length === 0) return { subject, state: 'ok', detail: `drew ${Object.keys(fonts).join(', ')}` };
  const advice = (isFromConda() && condaMend) || mend;
  return { subject, state: otherwise, detail: `Could not draw ${lost.join(', ')}; ${advice}.` };
}

function isFromConda(): boolean {
  const program = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, 'pdftoppm'))
    .find(existsSync);
  return program !== undefined && existsSync(join(realpathSync(program), '../../conda-meta'));
}

/** A missing glyph is drawn as nothing or as a box, so pages that should differ come out equal. */
async function drawsDistinctly(font: string, strings: string[], workspace: Workspace): Promise<boolean> {
  const file = { name: 'the sample', path: workspace.tempPath('sample.pdf') };
  writeFileSync(file.path, samplePdf(font, strings));
  const document = await readInfo(file, { signal: workspace.signal, timeoutSeconds: TIMEOUT_SECONDS });
  const options = { dpi: 72, format: 'ppm', timeoutSeconds: TIMEOUT_SECONDS } as const;
  const drawings = await drawPages(document as DocumentInfo, 1, strings.length, options, workspace);
  const pictures = drawings
    .flatMap((drawing) => known(drawing) ?? [])
    .flatMap(({ frame, messages }) =>
      messages.every(({ mend }) => mend === null)
        ? readInto(Buffer.alloc(areaOf(frame) * 3), frame.path, frame.offset).toString('latin1')
        : [],
    );
  return new Set(pictures).size === strings.length;
}
