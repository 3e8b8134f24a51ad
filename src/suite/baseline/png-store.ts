import { copyFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { lossesOf } from '../../checks/damage.js';
import type { PageData } from '../../checks/evidence.js';
import type { Drawing } from '../../document/document.js';
import { withPages } from '../../document/open.js';
import { popplerVersion } from '../../document/pdf/poppler/installed.js';
import { storedPages } from '../../document/stored.js';
import { type Answer, isUnknown } from '../../model/answer.js';
import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import { runChecks } from '../../run/documents.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Defect } from '../results.js';
import { drawAlone } from '../single.js';
import type { Approved, Entry } from './format.js';
import type { Store } from './store.js';

export type PngEntry = Approved & { store: 'png' };

/** Keeps the pages as Poppler drew them. */
export const PNG_STORE: Store<PngEntry> = {
  open: withPages,

  async capture(document, { name, workspace, ...job }, older) {
    const settings = drawingSettings(job.settings, older);
    const keep = (page: number, data: PageData): string | Defect => keepPage(page, data, settings, workspace);
    const kept = await drawAlone(document, { settings, workspace }, keep, isDefect);
    const facts = {
      pages: document.pages.length,
      max_pages: settings.maxPages,
      dpi: settings.dpi,
      box: settings.box === 'crop' ? undefined : settings.box,
      poppler: await popplerVersion(),
      user_units: true as const,
    };
    return kept.find(isDefect) ?? { entry: { name, store: 'png', ...facts }, files: kept as string[] };
  },

  async compare(entry, files, { candidate, threshold, workspace, ...job }) {
    const settings = { ...drawingSettings(job.settings, entry), ...ruleFor(threshold) };

    const name = dirname(files[0] ?? '');
    if (settings.dpi !== entry.dpi) {
      const cause = `${quote(name)} was drawn at ${entry.dpi} dpi, and this run asks for ${settings.dpi}`;
      throw new CompareError('bad-stored-file', `${cause}; leave out --dpi, or update the baseline.`);
    }
    if (settings.box !== (entry.box ?? 'crop')) {
      const cause = `${quote(name)} shows the ${entry.box ?? 'crop'} box, and this run asks for the ${settings.box} box`;
      throw new CompareError('bad-stored-file', `${cause}; give --box ${entry.box ?? 'crop'}, or update the baseline.`);
    }
    const original = storedPages(name, entry.pages, files, entry.dpi);
    return withPages(candidate, settings, workspace, (pdf, notes) =>
      runChecks({
        documents: { original, candidate: entry.user_units ? pdf : pdf.withoutUserUnits() },
        settings,
        workspace,
        notes,
      }),
    );
  },
};

/** What a run does not choose stays as it was recorded. */
function drawingSettings(settings: Settings, entry: Entry | undefined): Settings {
  const drawn: Settings = {
    ...settings,
    frames: 'png',
    renderAll: true,
    checks: ['pages', 'pixels'],
    ignoreText: [],
    matchPages: false,
  };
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
function keepPage(page: number, data: PageData, settings: Settings, workspace: Workspace): string | Defect {
  const drawing = data.drawing as Answer<Drawing>;
  if (isUnknown(drawing))
    return { event: drawing.crashed ? 'crashed' : 'unsupported', reason: `page ${page}: ${drawing.unknown}` };
  const [loss] = settings.allowDamaged ? [] : lossesOf('candidate', data);
  if (loss) return { event: 'malformed', reason: `page ${page}: ${loss}, or approve it with --allow-damaged` };
  const path = workspace.tempPath('kept.png');
  copyFileSync(drawing.frame.path, path);
  return path;
}

function isDefect(kept: string | Defect): kept is Defect {
  return typeof kept !== 'string';
}
