// Runs the built library over the edits of make.mjs. It exits 1 on a miss, an error, or a fault that a flag asks about.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { comparePdfs, exitStatus } from 'pdf-perceptual-compare';

const USAGE = `Usage: node scripts/edits/check.mjs FOLDER [options]
  --causes       some region must name the edited property
  --render-all   drawing every page in full must give the same verdicts, regions and scores
  --sample N     only N edits, evenly spaced
  --only REGEXP  only edits whose file name or kind matches`;
/** These need not be faults of the product. */
const LISTED_APART = ['damaged originals', 'possible false alarms'];
const FIELDS = ['verdict', 'regions', 'ssim', 'ssim_blur', 'local_p01', 'local_min', 'local_bad_fraction'];

const {
  values: flags,
  positionals: [folder],
} = parseArgs({
  allowPositionals: true,
  options: {
    causes: { type: 'boolean' },
    'render-all': { type: 'boolean' },
    sample: { type: 'string' },
    only: { type: 'string' },
  },
});
const only = new RegExp(flags.only ?? '');
const matching = folder
  ? JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8')).filter(
      ({ candidate, kind }) => only.test(candidate) || only.test(kind),
    )
  : [];
const size = Math.min(Number(flags.sample ?? Infinity), matching.length);
if (!(size >= 1)) {
  console.error(`No edits to check.\n${USAGE}`);
  process.exit(2);
}
const edits = Array.from({ length: size }, (_, index) => matching[Math.floor((index * matching.length) / size)]);

const outcomes = await pLimit(2).map(edits, async (edit) => ({
  edit,
  faults: await faultsOf(edit).catch((error) => ({ errors: error.message })),
}));

const HEADINGS = {
  misses: 'Misses: they show in MuPDF, yet pass',
  errors: 'Errors',
  ...(flags.causes && { 'wrong causes': 'Wrong causes' }),
  ...(flags['render-all'] && { 'unlike renderAll': 'Unlike the result with renderAll' }),
  'damaged originals': 'Errors that the original also gives against itself',
  'possible false alarms': 'Possible false alarms: equal in MuPDF at 300 dpi, yet they fail',
};
const totals = Object.entries(HEADINGS).map(([fault, heading]) => {
  const found = outcomes.filter(({ faults }) => faults[fault]);
  if (found.length > 0)
    console.log(`${heading}\n${found.map(({ edit, faults }) => describe(edit, faults[fault])).join('\n')}\n`);
  if (found.length > 0 && !LISTED_APART.includes(fault)) process.exitCode = 1;
  return `${fault} ${found.length}`;
});
const looks = ['shows', 'faint', 'equal'].map((look) => `${look} ${edits.filter((edit) => edit.look === look).length}`);
console.log(`${edits.length} edits (${looks.join(', ')}): ${totals.join(', ')}`);

async function faultsOf({ original, candidate, look, causes }) {
  const compare = (options) => comparePdfs(join(folder, original), join(folder, candidate), options);
  const report = await compare();
  const status = exitStatus(report);
  const kinds = [...new Set(report.results.flatMap(({ regions }) => regions.map(({ kind }) => kind)))];
  const reasons = [...report.results.map(({ reason }) => reason), ...report.problems.map(({ message }) => message)];
  const told = [...kinds, ...reasons].filter(Boolean).join(', ') || report.level;
  const isNamed = causes.some((cause) => kinds.includes(cause));
  const isError = status === 2 || report.summary.error_pages > 0;
  const path = join(folder, original);
  const isDamaged = isError && exitStatus(await comparePdfs(path, path, { renderAll: true })) === 2;
  return {
    misses: look === 'shows' && status === 0 && 'PASS',
    errors: isError && !isDamaged && `ERROR ${told}`,
    'damaged originals': isDamaged && `ERROR ${told}`,
    'wrong causes': look === 'shows' && status === 1 && !isNamed && `wanted ${causes.join(' or ')}, got ${told}`,
    'unlike renderAll': flags['render-all'] && firstDifference(report, await compare({ renderAll: true })),
    'possible false alarms': look === 'equal' && status === 1 && told,
  };
}

function firstDifference({ results: [usual] }, { results: [full] }) {
  const field = FIELDS.find((name) => !isClose(usual[name], full[name]));
  return field && `${field} is ${JSON.stringify(usual[field])}, but ${JSON.stringify(full[field])} with renderAll`;
}

function isClose(one, other) {
  if (typeof one === 'number' && typeof other === 'number') return Math.abs(one - other) <= 1e-6;
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isClose(one[key], other[key]));
}

function describe({ original, candidate, kind, before, after, source, inForm }, detail) {
  return `  ${original} ${candidate} (${source}) ${kind}${inForm ? ' in a form' : ''}: ${before} → ${after || 'nothing'}\n    ${detail}`;
}
