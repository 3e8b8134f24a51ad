import { copyFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { findUnseen } from '../../checks/damage.js';
import { pngFrameIn } from '../../document/pdf/poppler/frame-files.js';
import type { Drawing } from '../../document/pdf/poppler/frames.js';
import { popplerVersion } from '../../document/pdf/poppler/installed.js';
import { boxOf, type Size, toPixels, toPoints } from '../../model/box.js';
import { CompareError } from '../../model/errors.js';
import type { FrameFile } from '../../model/frames.js';
import { quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import { mapSides, type Pair } from '../../model/sides.js';
import type { Comparison } from '../../run/comparison.js';
import type { Material } from '../../run/gather.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Defect } from '../results.js';
import { asCandidate, drawCandidate, openSingle } from '../single.js';
import type { Approved, Entry } from './format.js';
import { compareWithStored, type Store } from './store.js';

export type PngEntry = Approved & { store: 'png' };

/** Keeps the pages as Poppler drew them. */
export const PNG_STORE: Store<PngEntry> = {
  async capture(single, name, older) {
    const settings = drawingSettings(single.settings, older);
    const kept = await asCandidate({ ...single, settings }, (comparison) =>
      drawCandidate(comparison, (page, materials) => keepPage(page, materials, comparison), isDefect),
    );
    const facts = {
      pages: single.document.pages.length,
      max_pages: settings.maxPages,
      dpi: settings.dpi,
      poppler: await popplerVersion(single.workspace.signal),
    };
    return kept.find(isDefect) ?? { entry: { name, store: 'png', ...facts }, files: kept as string[] };
  },

  async compare(entry, files, { candidate, threshold, workspace, ...job }) {
    const settings = { ...drawingSettings(job.settings, entry), ...ruleFor(threshold) };
    const single = await openSingle(candidate, settings, workspace);
    const name = dirname(files[0] ?? '');
    if (settings.dpi !== entry.dpi) {
      const cause = `${quote(name)} was drawn at ${entry.dpi} dpi, and this run asks for ${settings.dpi}`;
      throw new CompareError('bad-stored-file', `${cause}; leave out --dpi, or update the baseline.`);
    }
    const frames = files.map(readFrame);
    const pages = Array.from({ length: entry.pages }, (_, index) =>
      sizeOf(frames[index], single.document.pages[index], entry.dpi),
    );
    return compareWithStored(single, { name, pages }, { drawing: (page) => lend(frames[page - 1], workspace) });
  },
};

/** What a run does not choose stays as it was recorded. */
function drawingSettings(settings: Settings, entry: Entry | undefined): Settings {
  const drawn: Settings = { ...settings, frames: 'png', renderAll: true, checks: ['pages', 'pixels'], ignoreText: [] };
  if (entry?.store !== 'png') return drawn;
  const dpi = settings.chosen.includes('dpi') ? settings.dpi : entry.dpi;
  return { ...drawn, dpi, maxPages: settings.maxPages ?? entry.max_pages };
}

/** Without blur, and with every tile allowed to be bad, the `ssim` rule comes down to the global score. */
function ruleFor(threshold: number | undefined): Partial<Settings> {
  if (threshold === undefined) return { appliedRule: 'exact' };
  return { appliedRule: 'ssim', ssim: threshold, ssimBlur: threshold, blur: 0, maxBadFraction: 1 };
}

/** The path of a copy of the page, unless some of it is missing. */
async function keepPage(page: number, materials: Pair<Material>, comparison: Comparison): Promise<string | Defect> {
  const { documents, settings, workspace } = comparison;
  const drawing = materials.candidate.drawing as Drawing;
  if (drawing.frame === null) {
    return { event: drawing.hard ? 'crashed' : 'unsupported', reason: `page ${page}: ${drawing.failure}` };
  }
  const [pages, sizes] = [mapSides(() => page), mapSides(() => documents.candidate.pages[page - 1] as Size)];
  const [loss] = settings.allowDamaged ? [] : (await findUnseen(pages, sizes, materials, true, comparison)).losses;
  if (loss) return { event: 'malformed', reason: `page ${page}: ${loss}, or approve it with --allow-damaged` };
  return copyOf(drawing.frame, workspace).path;
}

function isDefect(kept: string | Defect): kept is Defect {
  return typeof kept !== 'string';
}

function readFrame(path: string): FrameFile {
  const frame = pngFrameIn(path);
  if (frame) return frame;
  const mend = 'restore it (with Git LFS, run "git lfs pull"), or update the baseline';
  throw new CompareError('bad-stored-file', `${quote(path)} is not the PNG that Poppler drew; ${mend}.`);
}

/** A frame tells its page's size only to the pixel. Where that fits the candidate's, the frames' own sizes decide. */
function sizeOf(frame: Size | undefined, candidate: Size | undefined, dpi: number): Size {
  if (!frame) return candidate ?? { width: 1, height: 1 };
  const expected = candidate && toPixels(boxOf(candidate), dpi);
  const fits = expected && Math.abs(expected.width - frame.width) <= 1 && Math.abs(expected.height - frame.height) <= 1;
  return fits ? candidate : toPoints(boxOf(frame), dpi);
}

function lend(frame: FrameFile | undefined, workspace: Workspace): Drawing {
  if (frame) return { frame: copyOf(frame, workspace), messages: [] };
  const failure = 'the baseline does not hold this page; lower --max-pages, or update the baseline';
  return { frame: null, failure, hard: false, messages: [] };
}

function copyOf(frame: FrameFile, workspace: Workspace): FrameFile {
  const path = workspace.tempPath('kept.png');
  copyFileSync(frame.path, path);
  return { ...frame, path };
}
