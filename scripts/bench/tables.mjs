import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { outputOf, ROOT } from '../setup/run.mjs';
import { peerVersions } from './peers.mjs';

const HEADINGS = ['', 'median', 'range', 'ratio', 'aim', 'peak memory'];

export function formatTable(title, groups) {
  const rows = groups.flatMap(({ baseline, rows }) => rows.map((row) => cellsOf(row, baseline)));
  const lines = [HEADINGS, ['---', ...HEADINGS.slice(1).map(() => '--:')], ...rows];
  return `### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('')}`;
}

export function describeMachine(runs) {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const poppler = /version (\S+)/.exec(outputOf('pdftoppm', '-v'))[1];
  const versions = [`pdf-perceptual-compare ${version}`, `Node ${process.versions.node}`, `Poppler ${poppler}`];
  return [
    `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}.`,
    `${[...versions, ...peerVersions].join(', ')}.`,
    'F is the time of two parallel `pdftoppm -r 150` runs, one per file, output discarded.',
    `Rounds: ${runs}, or ten times as many for one page, each row in turn with its baseline; a row without a range ran once.`,
    'Peak memory is the sampled sum of the resident sets of a command and its children, in a run before those.',
  ].join('\n');
}

function cellsOf(row, baseline) {
  const times = timesOf(row);
  const size = row.outputBytes ? ` (${(row.outputBytes / 1e6).toFixed(1)} MB)` : '';
  const wrong = row.samples.find(({ wrongStatus }) => wrongStatus !== undefined);
  return [
    wrong ? `${row.name} (**wrong exit status ${wrong.wrongStatus}**)` : `${row.name}${size}`,
    duration(median(times)),
    times.length > 1 ? `${duration(times[0])} to ${duration(times.at(-1))}` : '',
    baseline && row !== baseline ? baseline.ratio(median(times), median(timesOf(baseline))) : '',
    row.aim ?? '',
    row.bytes > 0 ? `${Math.round(row.bytes / 1e6)} MB` : '',
  ];
}

function timesOf({ samples }) {
  return samples.map(({ seconds }) => seconds).sort((a, b) => a - b);
}

function median(sorted) {
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function duration(seconds) {
  return Math.abs(seconds) < 0.9995 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${seconds.toFixed(2)} s`;
}
