import type { PdfFile } from '../../model/input.js';
import { flagOf } from '../../model/options.js';
import { quote } from '../../model/printable.js';
import type { Problem } from '../../model/report.js';
import type { Settings } from '../../model/settings.js';
import { awaitSides, mapSides, type Pair, SIDES } from '../../model/sides.js';
import { sameBytes } from '../../runtime/bytes.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Document, OpenPair } from '../document.js';
import { isWordFile, namesPages } from '../kind.js';
import { withPdf, withPdfs } from '../pdf/open.js';
import type { PdfDocument } from '../pdf/pdf-document.js';
import type { ConvertedFile } from './convert/convert.js';
import { readWord } from './document.js';

/** The options that would change the outcome if there were pages. */
const NEED_PAGES = ['pages', 'candidatePages', 'only', 'ignore', 'rule', 'tolerance', 'saveFailures', 'keepRendered'];
const MOST_NAMED = 3;

/** Opens a pair of which at least one side is a Word file. */
export async function withWordPair<T>(
  files: Pair<PdfFile>,
  settings: Settings,
  workspace: Workspace,
  use: (pair: OpenPair) => Promise<T>,
): Promise<T> {
  const words = SIDES.filter((side) => isWordFile(files[side]));
  const areBoth = words.length === SIDES.length;
  if (areBoth && !namesPages(settings)) {
    const documents = await readBoth(files, settings, workspace);
    return use({ documents, settings: { ...settings, checks: ['structure'] }, notes: unusedOptions(settings) });
  }

  const { withConversions } = await import('./convert/convert.js');
  const toConvert = words.map((side) => files[side]);
  return withConversions(toConvert, settings, workspace, async (converted) => {
    const sources =
      areBoth && settings.checks.includes('structure') ? await readBoth(files, settings, workspace) : undefined;
    const told = { notes: undrawnNotes(converted), problems: sources ? [] : unseenChanges(converted) };
    const pdfs = mapSides((side) => converted[words.indexOf(side)] ?? files[side]);
    return withPdfs(pdfs, settings, workspace, (documents) => use({ documents, settings, sources, ...told }));
  });
}

/** Opens the PDF of one Word file. `notes` tell what it lacks. */
export async function withConverted<T>(
  file: PdfFile,
  settings: Settings,
  workspace: Workspace,
  use: (document: PdfDocument, notes: string[]) => Promise<T>,
): Promise<T> {
  const { withConversions } = await import('./convert/convert.js');
  return withConversions([file], settings, workspace, (converted) =>
    withPdf(converted[0] as PdfFile, settings, workspace, (pdf) => use(pdf, undrawnNotes(converted))),
  );
}

/** Equal files are read once. */
async function readBoth(files: Pair<PdfFile>, settings: Settings, workspace: Workspace): Promise<Pair<Document>> {
  if (!sameBytes(files.original.path, files.candidate.path)) {
    return awaitSides((side) => readWord(files[side], settings, workspace));
  }
  const original = await readWord(files.original, settings, workspace);
  return { original, candidate: { ...original, name: files.candidate.name } };
}

function unusedOptions({ chosen }: Settings): string[] {
  const unused = NEED_PAGES.filter((name) => chosen.includes(name)).map(flagOf);
  if (unused.length === 0) return [];
  return [
    `Word files have pages only with --checks pages, text or pixels, so these had no effect: ${unused.join(', ')}.`,
  ];
}

function undrawnNotes(converted: ConvertedFile[]): string[] {
  const all = [...new Set(converted.flatMap(({ undrawn }) => undrawn.map(({ what }) => what)))];
  const more = all.length > MOST_NAMED ? `, and ${all.length - MOST_NAMED} more` : '';
  return all.length > 0 ? [`Not drawn: ${all.slice(0, MOST_NAMED).join(', ')}${more}.`] : [];
}

/** Equal pages prove nothing where the files differ in what is on neither. */
function unseenChanges(converted: ConvertedFile[]): Problem[] {
  const kinds = new Set(converted.map(({ undrawn }) => JSON.stringify(undrawn.map(({ identity }) => identity).sort())));
  if (kinds.size === 1) return [];
  const names = converted.map(({ name }) => quote(name)).join(' and ');
  return [{ level: null, message: `${names} differ in what is not drawn; add structure to --checks.` }];
}
