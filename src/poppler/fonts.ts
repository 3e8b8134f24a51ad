import type { PdfFile } from '../model/input.js';
import type { Workspace } from '../runtime/workspace.js';
import { runPoppler } from './run.js';

/** Matched from the right, since a font's name can hold anything. */
const ROW =
  /^(.*?) +(unknown|Type 1C?|Type 3|TrueType|CID Type 0C?|CID TrueType)(?: \(OT\))? +\S+ +(yes|no) +(?:yes|no) +(?:yes|no) +(?:\d+ +\d+|\[none\])$/;

export interface Fonts {
  /** The names of the fonts that Poppler has to find a substitute for. */
  substituted: string[];
  hasType3: boolean;
}

/** The fonts that the resources of some pages list, used or not; null if Poppler failed. */
export async function listFonts(
  file: PdfFile,
  first: number,
  last: number,
  timeoutSeconds: number,
  workspace: Workspace,
): Promise<Fonts | null> {
  const result = await workspace.slot(() =>
    runPoppler('pdffonts', ['-f', first, '-l', last], { file, signal: workspace.signal, timeoutSeconds }),
  );
  if (result.outcome !== 'done') return null;
  const rows = result.stdout.split('\n').flatMap((line) => {
    const [, name = '', type, embedded] = ROW.exec(line) ?? [];
    return type ? [{ name, type, embedded }] : [];
  });
  return {
    substituted: rows.filter((row) => row.embedded === 'no').map((row) => row.name),
    hasType3: rows.some((row) => row.type === 'Type 3'),
  };
}
