// npm run bench -- [--only REGEX] [--runs N] [SOURCE.pdf ...]
// Times whole commands side by side and prints Markdown tables. A source is a text PDF of 100 pages or more.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureBuilt } from '../setup/ready.mjs';
import { fail } from '../setup/run.mjs';
import { ensureSystemPackages, GHOSTSCRIPT, QPDF, TO_RUN } from '../setup/system-packages.mjs';
import { measureGroup } from './measure.mjs';
import { allTables } from './rows.mjs';
import { describeMachine, formatTable } from './tables.mjs';
import { manuals } from './workloads.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, runs: { type: 'string', default: '3' } },
});
const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1) fail('--runs must be a whole number from 1.');
if (!ensureSystemPackages([...TO_RUN, QPDF, GHOSTSCRIPT])) process.exit(2);
ensureBuilt();

const sources =
  positionals.length > 0 ? positionals.map((path) => resolve(process.env.INIT_CWD ?? '', path)) : manuals();
const tables = select(allTables(sources), new RegExp(values.only, 'i'));
if (tables.length === 0) fail(`no row matches --only ${values.only}.`);

for (const { title, groups } of tables) {
  const results = [];
  for (const group of groups) results.push(await measureGroup(group, runs));
  console.log(formatTable(title, results));
}
console.log(describeMachine(runs));

/** The filter sees a row as "table's title: row's name". */
function select(all, filter) {
  const narrow = (group, title) => ({
    ...group,
    rows: group.rows.filter(({ name }) => filter.test(`${title}: ${name}`)),
  });
  return all
    .map(({ title, groups }) => ({
      title,
      groups: groups.map((group) => narrow(group, title)).filter(({ rows }) => rows.length > 0),
    }))
    .filter(({ groups }) => groups.length > 0);
}
