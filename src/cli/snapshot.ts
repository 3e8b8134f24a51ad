import { dirname, relative } from 'node:path';
import type { Command } from 'commander';
import { toSource } from '../api/compare-pair.js';
import { withPdf } from '../document/pdf/open.js';
import { withWorkspace } from '../runtime/workspace.js';
import type { Run } from './command.js';
import { addOptions, readOptions } from './flags.js';
import { inputOf } from './input.js';
import { print } from './output.js';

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
  command.argument('<FILE>', 'the PDF, or - for stdin').action(async (name: string) => {
    const configuration = await readOptions(command);
    const { config } = configuration.settings;
    const settings = configuration.settingsFor(relative(dirname(config ?? '.'), name));
    const snapshot = await withWorkspace({ signal: run.signal }, async (workspace) => {
      const source = await toSource(inputOf(name), workspace);
      return withPdf(source, { ...settings, candidatePassword: undefined }, workspace, (pdf) => pdf.takeSnapshot());
    });
    print([snapshot.trimEnd()]);
    run.finish(0);
  });
}
