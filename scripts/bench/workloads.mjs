import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';
import { ROOT, say } from '../setup/run.mjs';
import { ensureSystemPackages } from '../setup/system-packages.mjs';

export const FOLDER_PAIRS = 500;

const MANUALS = ['R-intro', 'R-exts'].map((name) => `/usr/share/R/doc/manual/${name}.pdf`);
export const PDFWRITE = [
  '-q',
  '-sDEVICE=pdfwrite',
  '-dAutoRotatePages=/None',
  '-sColorConversionStrategy=LeaveColorUnchanged',
];

/** The default sources: two manuals from Debian's r-doc-pdf. */
export function manuals() {
  const need = { name: "R's manuals", isMet: () => MANUALS.every(existsSync), 'apt-get': 'r-doc-pdf' };
  if (!ensureSystemPackages([need])) process.exit(2);
  return MANUALS;
}

/** The first 100 pages of a source, and copies of them with known edits. The edit is a 6 pt square in the margin. */
export function editedCopies(source) {
  return cached(keyOf(source), ({ run, qpdf }) => {
    const mark = (input, output, ...pages) =>
      qpdf(input, '--overlay', 'mark.pdf', ...pages, '--repeat=1', '--', output);
    qpdf('--empty', '--pages', source, '1-100', '--', 'original.pdf');
    run('gs', ...PDFWRITE, '-o', 'mark.pdf', '-c', '20 300 6 6 rectfill showpage');
    qpdf('original.pdf', '--object-streams=generate', 'regenerated.pdf');
    mark('original.pdf', 'three-edits.pdf', '--to=7,50,93');
    mark('original.pdf', 'all-changed.pdf');
    run('gs', ...PDFWRITE, '-o', 'rewritten.pdf', 'original.pdf');
    qpdf('--empty', '--pages', 'original.pdf', '50', '--', 'one-page.pdf');
    qpdf('one-page.pdf', 'one-page-regenerated.pdf');
    qpdf('--empty', '--pages', 'three-edits.pdf', '50', '--', 'one-page-edit.pdf');
    const scan = ['-q', '-sDEVICE=pdfimage8', '-sCompression=JPEG', '-r200', '-dFirstPage=41', '-dLastPage=60'];
    run('gs', ...scan, '-o', 'scan.pdf', 'original.pdf');
    mark('scan.pdf', 'scan-edit.pdf', '--to=10');
  });
}

/** 2,000 pages, and a copy with an edit on the last. */
export function longDocument(source) {
  const copies = editedCopies(source);
  return cached(`${keyOf(source)}-long`, ({ qpdf }) => {
    // Under one name, qpdf would let the repeated pages share their objects.
    const parts = Array.from({ length: 20 }, (_, index) => `${copies}/${'./'.repeat(index)}original.pdf`);
    qpdf('--empty', '--pages', ...parts, '--', 'long.pdf');
    qpdf('long.pdf', '--overlay', join(copies, 'mark.pdf'), '--to=z', '--', 'long-edit.pdf');
  });
}

/** Two folders of one-page files. No pair has equal bytes, and 1 in 100 differs by an edit. */
export function onePagePairs(source) {
  const copies = editedCopies(source);
  return cached(`${keyOf(source)}-folders`, ({ folder, qpdf }) => {
    const edit = ['--overlay', join(copies, 'mark.pdf'), '--to=50', '--'];
    const sides = { original: [], candidate: [...edit, '--object-streams=generate'] };
    for (const [side, flags] of Object.entries(sides)) {
      mkdirSync(join(folder, side));
      for (let set = 0; set < FOLDER_PAIRS / 100; set++) {
        qpdf(join(copies, 'original.pdf'), ...flags, '--split-pages', `${side}/${set}-%d.pdf`);
      }
    }
  });
}

/** A folder in .bench, made by `make` unless an earlier run has finished it by the same recipe. */
export function cached(name, make) {
  const finished = join(ROOT, '.bench', `${name}-${shortHash(String(make))}`);
  if (existsSync(finished)) return finished;
  say(`making the workload ${name} in .bench`);
  const folder = `${finished}.partial`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const run = (file, ...args) => execFileSync(file, args, { cwd: folder, stdio: 'pipe' });
  make({ folder, run, qpdf: (...args) => run('qpdf', '--warning-exit-0', ...args) });
  renameSync(folder, finished);
  return finished;
}

function keyOf(source) {
  return `${parse(source).name}-${shortHash(readFileSync(source))}`;
}

function shortHash(data) {
  return createHash('sha256').update(data).digest('hex').slice(0, 8);
}
