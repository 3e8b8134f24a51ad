import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { comparePdfs } from 'pdf-perceptual-compare';
import { afterEach, expect, test, vi } from 'vitest';
import { cards, pathWith, real } from '../../../support/documents.js';
import { scratch } from '../../../support/run.js';

const REAL = real();
const PAIR = [cards('One', 'Two', 'Three', 'Four'), cards('One', 'Tow', 'Three', 'Four')];
const DRAW = { renderAll: true, checks: ['pixels'] };

async function verdictsWith(pdftoppm) {
  vi.stubEnv('PATH', pathWith({ pdftoppm }));
  return (await comparePdfs(...PAIR, DRAW)).results.map(({ verdict }) => verdict);
}

afterEach(() => vi.unstubAllEnvs());

test('a Poppler that cannot take the wider buffer draws without it', async () => {
  const complain = `case "$LD_PRELOAD" in *stdbuf*) echo 'ERROR: ld.so: object cannot be preloaded' >&2;; esac`;
  expect(await verdictsWith(`${complain}; ${REAL}`)).toEqual(['PASS', 'FAIL', 'PASS', 'PASS']);
});

test('the pages before a crash are judged, though their frames died with the process', async () => {
  const crash = `case "$*" in *"-f 1 -l 4"*) printf '1 4 \\n2 4 \\n' >&2; printf P6; kill -SEGV $$;; esac`;
  expect(await verdictsWith(`${crash}; ${REAL}`)).toEqual(['PASS', 'FAIL', 'ERROR', 'PASS']);
});

test.each([`echo hello; ${REAL}`, `(${REAL}); echo hello`])(
  'output besides the frames is refused: %s',
  async (script) => {
    await expect(verdictsWith(script)).rejects.toMatchObject({ code: 'unwritable-output' });
  },
);

test('a message counts though it comes in pieces, and the last one though it has no end', async () => {
  const say = `printf 'Invalid Font' >&2; sleep 0.1; printf ' Weight\\nWeird page contents' >&2`;
  const resultWith = async (script) => {
    vi.stubEnv('PATH', pathWith({ pdftoppm: `[ "$1" = -v ] || { ${say}; ${script}; }; ${REAL}` }));
    return (await comparePdfs(cards('One'), cards('One'), DRAW)).results[0];
  };
  expect((await resultWith('exit 1')).reason).toContain('Poppler gave up (Weird page contents)');
  vi.unstubAllEnvs();
  const { notes } = await resultWith('echo >&2');
  expect(notes.join()).toMatch(/Poppler says of the \w+, without harm: Invalid Font Weight/);
});

test('comparisons get a folder each where the caller has fixed the clock and Math.random', async ({
  onTestFinished,
}) => {
  const random = vi.spyOn(Math, 'random').mockReturnValue(0.5);
  vi.useFakeTimers({ toFake: ['Date', 'hrtime', 'performance'] });
  onTestFinished(() => {
    random.mockRestore();
    vi.useRealTimers();
  });
  const reports = await Promise.all([comparePdfs(...PAIR), comparePdfs(...PAIR)]);
  expect(reports.map(({ level }) => level)).toEqual(['text', 'text']);
});

test("Fontconfig's debugging does not reach the frames", async () => {
  vi.stubEnv('FC_DEBUG', '1');
  expect(await verdictsWith(REAL)).toEqual(['PASS', 'FAIL', 'PASS', 'PASS']);
});

test('the frames of a long document leave the disk as they are judged', async () => {
  const [TMPDIR, log] = [scratch(), join(scratch(), 'counts')];
  vi.stubEnv('TMPDIR', TMPDIR);
  vi.stubEnv('PATH', pathWith({ pdftoppm: `ls '${TMPDIR}'/* | grep -c ppm >> '${log}'; ${REAL}` }));
  const book = cards(...Array.from({ length: 288 }, (_, index) => `Sheet ${index}`));
  await comparePdfs(book, book, { ...DRAW, jobs: 1 });
  const counts = readFileSync(log, 'utf8').trim().split('\n').map(Number);
  expect(counts.length).toBeGreaterThan(24);
  // Two runs of two sides, and as many again on their way out.
  expect(Math.max(...counts)).toBeLessThanOrEqual(8);
});

test('lines of stderr may end in CRLF', async () => {
  expect(await verdictsWith(`exec 3>&1; (${REAL}) 2>&1 >&3 | sed 's/$/\\r/' >&2`)).toEqual([
    'PASS',
    'FAIL',
    'PASS',
    'PASS',
  ]);
});

test('a run that is cut short is refused, though its file still holds whole frames of an earlier run', async () => {
  const pages = Array.from({ length: 16 }, (_, index) => `Sheet ${index}`);
  const cut = `case "$*" in *"-f 13 "*) (${REAL}) | head -c -100; exit;; esac`;
  vi.stubEnv('PATH', pathWith({ pdftoppm: `${cut}; ${REAL}` }));
  await expect(comparePdfs(cards(...pages), cards(...pages), { ...DRAW, jobs: 1 })).rejects.toMatchObject({
    code: 'unwritable-output',
  });
});
