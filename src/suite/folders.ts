import { join } from 'node:path';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { compareDocuments } from '../run/documents.js';
import { checkFound, listPdfs } from './corpus.js';
import { fromReport, plain } from './results.js';
import type { Suite } from './run.js';

/** Pairs the PDFs of two folders by their paths below them. One folder may lie in the other. */
export function planFolders(folders: Pair<string>): Suite {
  const listed = mapSides((side) => listPdfs(folders[side], Object.values(folders)));
  checkFound([...listed.original, ...listed.candidate], folders.original, folders.candidate);
  const present = mapSides((side) => new Set(listed[side]));
  return {
    command: 'folders',
    ...folders,
    notes: [],
    names: listed.candidate,
    gone: listed.original.filter((name) => !present.candidate.has(name)),
    inputs: SIDES.flatMap((side) => [folders[side], ...listed[side].map((name) => join(folders[side], name))]),
    async judge({ name, settings, workspace }) {
      if (!present.original.has(name)) return plain('FAIL', 'added: only the candidate folder has it', 'added');
      if (!present.candidate.has(name)) return plain('FAIL', 'removed: only the original folder has it', 'removed');
      const sources = mapSides((side) => ({ name: join(folders[side], name), source: join(folders[side], name) }));
      return fromReport(await compareDocuments(sources, settings, workspace));
    },
  };
}
