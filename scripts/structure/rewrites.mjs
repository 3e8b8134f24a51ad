import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';

/** Ways to write a PDF again that must leave its snapshot as it is. Each takes the paths to read and to write. */
export const REWRITES = {
  renumbering: (from, to) => qpdf('--qdf', '--object-streams=disable', from, to),
  recompression: (from, to) =>
    qpdf('--recompress-flate', '--compression-level=1', '--decode-level=specialized', from, to),
  'object streams': (from, to) => qpdf('--object-streams=generate', from, to),
  'normalising content': (from, to) => qpdf('--normalize-content=y', from, to),
  linearisation: (from, to) => qpdf('--linearize', from, to),
  'an empty incremental update': (from, to) => {
    qpdf('--object-streams=disable', from, to);
    const file = readFileSync(to, 'latin1');
    const [, entries, previous] = /trailer\s*<<((?:(?!trailer).)*)>>\s*startxref\s*(\d+)\s*%%EOF\s*$/s.exec(file);
    const table = 'xref\n0 1\n0000000000 65535 f \n';
    appendFileSync(
      to,
      `${table}trailer <<${entries} /Prev ${previous} >>\nstartxref\n${file.length}\n%%EOF\n`,
      'latin1',
    );
  },
};

export function qpdf(...args) {
  return execFileSync('qpdf', ['--warning-exit-0', '--no-warn', ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });
}
