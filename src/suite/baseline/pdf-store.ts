import { compareDocuments } from '../../run/documents.js';
import type { Approved } from './format.js';
import type { Store } from './store.js';

/** Keeps the file itself, so that both sides are drawn by the same Poppler with the same fonts. */
export const PDF_STORE: Store<Approved & { store: 'pdf' }> = {
  capture: async ({ file }, { name }) => ({ entry: { name, store: 'pdf' }, files: [file.path] }),

  compare: (_entry, [path = ''], { candidate, settings, workspace }) =>
    compareDocuments({ original: { name: path, source: path }, candidate }, settings, workspace),
};
