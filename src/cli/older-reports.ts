import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import type { OptionValues } from '../model/options.js';
import { REPORTS } from '../report/formats.js';
import { removeOlderReport } from '../report/write.js';
import { isInside } from '../runtime/inside.js';

/** After a mistake that stopped the run, an earlier run's reports must not pass for its result. */
export async function discardOlderReports(root: Command): Promise<void> {
  const command = root.commands.find((sub) => sub.name() === root.args[0]) ?? root;
  const flags = command.opts<OptionValues>();
  const given = { ...(await storedOptions(flags.config)), ...flags };
  for (const name of REPORTS) {
    const path = given[name];
    try {
      // Every PDF in a folder that was named is an input.
      if (!path || (name === 'diffPdf' && command.args.some((folder) => isInside(path, folder)))) continue;
      removeOlderReport(path, [...command.args, '/dev/stdin']);
    } catch {
      // The mistake that stopped the run is the one to report.
    }
  }
}

async function storedOptions(path: string | undefined): Promise<OptionValues> {
  // A pipe cannot be read a second time.
  if (path === undefined || !existsSync(path) || !statSync(path).isFile()) return {};
  const { readConfig } = await import('../config/read.js');
  return (await readConfig(path).catch(() => undefined))?.options ?? {};
}
