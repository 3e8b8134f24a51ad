import { expect, test } from 'vitest';
import { flagHelp, flagSyntax } from '../../src/cli/flags.js';
import { OPTIONS } from '../../src/model/options.js';
import { docsPage } from '../support/docs.js';

test('the tables in the manual follow the options', async () => {
  const options = Object.entries(OPTIONS);
  const tables = [...new Set(options.map(([, spec]) => spec.group))].map((group) => {
    const rows = options
      .filter(([, spec]) => spec.group === group)
      .map(([name, spec]) => {
        const range = 'min' in spec ? `${spec.min} to ${spec.max}` : '';
        return `| \`${flagSyntax(name, spec)}\` | ${flagHelp(spec)} | ${range} |\n`;
      });
    return `\n### ${group}\n\n| flag | meaning | range |\n|---|---|---|\n${rows.join('')}`;
  });
  const [prose] = docsPage('command-line.md').split(/(?<=-->\n)/);
  await expect(prose + tables.join('')).toMatchFileSnapshot('../../docs/command-line.md');
});
