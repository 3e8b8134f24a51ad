import type { NamedSource } from '../model/input.js';
import type { Settings } from '../model/settings.js';
import { awaitSides, type Pair } from '../model/sides.js';
import type { Workspace } from '../runtime/workspace.js';
import type { OpenPair, SourceDocument } from './document.js';
import { isWordFile } from './kind.js';
import { locate } from './locate.js';
import { withPdf, withPdfs } from './pdf/open.js';
import type { PdfDocument } from './pdf/pdf-document.js';

export type Opener<Opened> = <T>(
  source: NamedSource,
  settings: Settings,
  workspace: Workspace,
  use: (document: Opened) => Promise<T>,
) => Promise<T>;

/** Opens both sides, each as the kind that it is, and lends them to `use`. */
export async function withDocuments<T>(
  sources: Pair<NamedSource>,
  settings: Settings,
  workspace: Workspace,
  use: (pair: OpenPair) => Promise<T>,
): Promise<T> {
  const files = await awaitSides((side) => locate(sources[side], workspace));
  if (isWordFile(files.original) || isWordFile(files.candidate)) {
    return (await import('./docx/open.js')).withWordPair(files, settings, workspace, use);
  }
  return withPdfs(files, settings, workspace, (documents) => use({ documents, settings }));
}

/** Opens one file as it is, so a Word file has no pages. */
export async function withDocument<T>(
  source: NamedSource,
  settings: Settings,
  workspace: Workspace,
  use: (document: SourceDocument) => Promise<T>,
): Promise<T> {
  const file = await locate(source, workspace);
  if (isWordFile(file)) return use(await (await import('./docx/document.js')).readWord(file, settings, workspace));
  return withPdf(file, settings, workspace, use);
}

/** Opens one file to be drawn, so a Word file is converted. `notes` tell what that left out. */
export async function withPages<T>(
  source: NamedSource,
  settings: Settings,
  workspace: Workspace,
  use: (document: PdfDocument, notes?: string[]) => Promise<T>,
): Promise<T> {
  const file = await locate(source, workspace);
  if (isWordFile(file)) return (await import('./docx/open.js')).withConverted(file, settings, workspace, use);
  return withPdf(file, settings, workspace, use);
}
