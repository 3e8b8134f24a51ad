import { join } from 'node:path';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { compareDocuments } from '../run/documents.js';
import { type ChoiceValues, chooseFiles } from './choice.js';
import { checkFound, listFiles } from './corpus.js';
import { fromReport, plain } from './results.js';
import type { Suite } from './run.js';

/** Pairs the PDFs of two folders by their paths below them. One folder may lie in the other. */
export function planFolders(folders: Pair<string>, values: ChoiceValues): Suite {
  const choice = chooseFiles(values);
  const listed = mapSides((side) => listFiles(folders[side], choice, Object.values(folders)));
  checkFound([...listed.original, ...listed.candidate], [folders.original, folders.candidate], choice);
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
