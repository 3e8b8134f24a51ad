import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namingOptions } from '../../src/testing/advice.js';
import { stemOf } from '../../src/testing/names.js';
import { orphansIn, removeStale, staleIn } from '../../src/testing/stale.js';
import { tree } from '../suite/support.js';
import { scratch } from '../support/run.js';

const words = fc.array(fc.constantFrom('a', 'node', '20', 'Größe', '請求書', '!', 'x'.repeat(25)), { maxLength: 5 });
const title = words.map((all) => all.join(' '));
const projectName = title.filter((name) => name.length < 50);

test('the snapshot of a test that did not run is never stale, whatever its title, hint and project', () => {
  const property = fc.property(
    title,
    fc.option(title),
    fc.option(projectName),
    projectName,
    (name, hint, owner, other) => {
      const key = [owner, name].filter(Boolean).join(' > ') + (hint === null ? '' : `: ${hint}`);
      const file = join(scratch({ [`__pdf_snapshots__/a.js/${stemOf(key, 1)}.pdf`]: '' }), 'a.js');
      for (const project of owner === null ? [undefined, other] : [owner, other]) {
        expect(staleIn({ file, used: [], open: [name], project })).toEqual([]);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('of a test file that is gone, only what a matcher wrote is removed', () => {
  const kept = ['a-0123abcd-1 copy.pdf', 'a-0123abcd-1.diff.html', 'a-0123abcd-1.received-00000000.pdf', 'notes.pdf'];
  const files = [...kept, 'a-0123abcd-1.pdf'].map((name) => [`__pdf_snapshots__/a.js/${name}`, 'mine']);
  const cwd = scratch({ ...Object.fromEntries(files), 'shared/b-0123abcd-1.pdf': '' });
  symlinkSync(join(cwd, 'shared'), join(cwd, '__pdf_snapshots__/b.js'));
  removeStale(orphansIn(join(cwd, '__pdf_snapshots__')));
  expect(tree(cwd, '__pdf_snapshots__/a.js').map((name) => basename(name))).toEqual(kept);
  expect(tree(cwd, 'shared')).toHaveLength(1);
});

test("advice names options, and leaves a document's words alone", () => {
  expect(namingOptions('"see --dpi" → "--dpi"; lower --dpi or use --allow-damaged, or qpdf --check')).toBe(
    '"see --dpi" → "--dpi"; lower `dpi` or use `allowDamaged`, or qpdf --check',
  );
});
