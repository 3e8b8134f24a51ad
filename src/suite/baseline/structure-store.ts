import { readFileSync, writeFileSync } from 'node:fs';
import { takeSnapshot } from '../../document/pdf/structure/take.js';
import type { Size } from '../../model/box.js';
import type { Report } from '../../model/report.js';
import { openSingle, type Single } from '../single.js';
import type { Approved } from './format.js';
import { compareWithStored, type Store } from './store.js';

/** Keeps the structure snapshot. Nothing is drawn. */
export const STRUCTURE_STORE: Store<Approved & { store: 'structure' }> = {
  async capture(single, name) {
    const { document, settings, workspace } = single;
    const snapshot = await takeSnapshot(document.file, settings, workspace);
    const pages = document.pages.length;
    // What cannot be shown to equal itself would never pass a check.
    const { problems, results } = await compareSnapshot(single, { name, pages, snapshot });
    const doubt = problems[0]?.message ?? results.find(({ verdict }) => verdict !== 'PASS')?.reason;
    if (doubt) return { event: 'malformed', reason: doubt };
    const file = workspace.tempPath('snapshot.txt');
    writeFileSync(file, snapshot);
    return { entry: { name, store: 'structure', pages }, files: [file] };
  },

  async compare({ pages }, [path = ''], { candidate, settings, workspace }) {
    const snapshot = new TextDecoder().decode(readFileSync(path));
    return compareSnapshot(await openSingle(candidate, settings, workspace), { name: path, pages, snapshot });
  },
};

function compareSnapshot(single: Single, stored: { name: string; pages: number; snapshot: string }): Promise<Report> {
  const { document, settings } = single;
  // The snapshot has the sizes, and reports a change in them itself.
  const pages = Array.from(
    { length: stored.pages },
    (_, index) => (document.pages[index] ?? document.pages[0]) as Size,
  );
  return compareWithStored(
    { ...single, settings: { ...settings, checks: ['pages', 'structure'], keepRendered: undefined } },
    { name: stored.name, pages },
    { snapshot: stored.snapshot },
  );
}
