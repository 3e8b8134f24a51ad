import { dirname, relative } from 'node:path';
import type { Command } from 'commander';
import { toSource } from '../api/compare-pair.js';
import { withDocument } from '../document/open.js';
import { CompareError } from '../model/errors.js';
import { type Check, inGroup } from '../model/options.js';
import { quote } from '../model/printable.js';
import { withWorkspace } from '../runtime/workspace.js';
import { hashFile } from '../suite/manifest/format.js';
import { defectOf } from '../suite/results.js';
import type { Run } from './command.js';
import { addFlags, addOptions, readFlags, readOptions } from './flags.js';
import { inputOf } from './input.js';
import { print } from './output.js';

const FLAGS = {
  ...inGroup('What is compared', {
    layout: { type: 'flag', default: false, help: 'also list every drawn item, with its place, font and colour' },
  }),
  ...inGroup('Git', {
    textconv: { type: 'flag', default: false, help: 'for git diff: describe an encrypted or damaged file, and exit 0' },
  }),
};

/** `snapshot FILE`. It prints nothing else on stdout, so that git can use it as a textconv. */
export function define(command: Command, run: Run): void {
  addOptions(command, [
    'ignoreSections',
    'ignoreText',
    'ignore',
    'only',
    'box',
    'password',
    'allowDamaged',
    'timeout',
    'config',
  ]);
  addFlags(command, FLAGS);
  command.argument('<FILE>', 'the PDF or Word file, or - for stdin').action(async (name: string) => {
    const { layout, textconv } = readFlags(command, FLAGS);
    const configuration = await readOptions(command);
    const { config } = configuration.settings;
    const settings = configuration.settingsFor(relative(dirname(config ?? '.'), name));
    const checks: Check[] = (layout ?? settings.checks.includes('layout')) ? ['structure', 'layout'] : ['structure'];
    const snapshot = await withWorkspace({ signal: run.signal }, async (workspace) => {
      const source = await toSource(inputOf(name), workspace);
      // Git's temporary names differ from side to side, and would show as a change.
      const named = textconv ? { ...source, name: 'the file' } : source;
      try {
        return await withDocument(named, { ...settings, candidatePassword: undefined }, workspace, (document) =>
          document.takeSnapshot(undefined, checks),
        );
      } catch (error) {
        if (!textconv) throw error;
        return `no snapshot: ${defectOf(error).reason}\nsha256 ${await hashFile(String(source.source))}`;
      }
    });
    if (layout && !textconv && snapshot.startsWith('docx')) {
      const mend = 'convert it to PDF, or leave out --layout';
      throw new CompareError('bad-option', `${quote(name)} is a Word file, which has no layout; ${mend}.`);
    }
    print([snapshot.trimEnd()]);
    run.finish(0);
  });
}
