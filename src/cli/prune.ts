import type { Command } from 'commander';
import { quote } from '../model/printable.js';
import { withWorkspace } from '../runtime/workspace.js';
import { findStale } from '../testing/prune.js';
import { describeStale, removeStale } from '../testing/stale.js';
import type { Run } from './command.js';
import { print } from './output.js';

interface Flags {
  playwright?: string | true;
  dryRun?: boolean;
}

export function define(command: Command, run: Run): void {
  command
    .argument('[FOLDER]', 'where to look for the snapshots of test files that are gone', '.')
    .option('--playwright [CONFIG]', 'also those of the tests that Playwright Test no longer lists')
    .option('--dry-run', 'only list them, and exit 1 if there are any')
    .action(async (folder: string, { playwright, dryRun }: Flags) => {
      const { stale, filtered } = await withWorkspace(run, (workspace) => findStale(folder, playwright, workspace));
      if (!dryRun) removeStale(stale);
      const lines = describeStale(stale, dryRun ? 'run this without --dry-run' : undefined);
      const none = playwright ? 'Found no stale snapshot.' : 'Found no snapshot of a test file that is gone.';
      print([
        ...filtered.map((name) => `Left out the project ${quote(name)}: its grep or grepInvert hides tests.`),
        ...(lines.length > 0 ? lines : [none]),
      ]);
      run.finish(dryRun && lines.length > 0 ? 1 : 0);
    });
}
