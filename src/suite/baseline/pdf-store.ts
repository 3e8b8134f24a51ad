import { isWordFile, namesPages } from '../../document/kind.js';
import { withDocument, withPages } from '../../document/open.js';
import { compareDocuments } from '../../run/documents.js';
import type { Approved } from './format.js';
import type { Store } from './store.js';

/** Keeps the file itself, so that both sides are drawn by the same Poppler with the same fonts. */
export const PDF_STORE: Store<Approved & { store: 'pdf' }> = {
  open: withDocument,

  async capture({ file }, { name, settings, workspace }) {
    // What cannot be converted would never pass these checks.
    if (namesPages(settings) && isWordFile(file))
      await withPages({ name, source: file.path }, settings, workspace, async () => {});
    return { entry: { name, store: 'pdf' }, files: [file.uncropped ?? file.path] };
  },

  compare: (_entry, [path = ''], { candidate, settings, workspace }) =>
    compareDocuments({ original: { name: path, source: path }, candidate }, settings, workspace),
};
