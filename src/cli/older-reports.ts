import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { OPTIONS, type OptionSpec, type OptionValues } from '../model/options.js';
import { readHead } from '../runtime/bytes.js';
import { checkNotInput, followLinks, removeOlder } from '../runtime/safe-write.js';

const REPORTS = ['json', 'html', 'junit', 'markdown', 'diffPdf'] as const;
const SPECS: Record<string, OptionSpec> = OPTIONS;

/**
 * After a mistake that stopped the run, an earlier run's reports must not pass for its result. The mistake may be in a
 * report's path itself, so whatever could be an input is spared.
 */
export async function discardOlderReports(root: Command): Promise<void> {
  const command = root.commands.find((sub) => sub.name() === root.args[0]) ?? root;
  const flags = command.opts<OptionValues>();
  const given = { ...(await storedOptions(flags.config)), ...flags };
  const others = Object.entries(flags).flatMap(([name, value]) => (SPECS[name]?.group === 'Reports' ? [] : value));
  const inputs = [...command.args, ...others.map(String), '/dev/stdin'].filter(existsSync);
  const bothNamed = command.args.filter(isFile).length === 2;
  for (const name of REPORTS) {
    const path = given[name];
    if (path === undefined || !isFile(path)) continue;
    try {
      checkNotInput(path, inputs);
      if (inputs.some((input) => isBelow(path, input))) continue;
      // In "--json a.pdf b.pdf" the path was forgotten, and what stands in its place is an input.
      if (!holdsPdf(path) || (bothNamed && name === 'diffPdf')) removeOlder(path);
    } catch {
      // The mistake that stopped the run is the one to report.
    }
  }
}

async function storedOptions(path: string | undefined): Promise<OptionValues> {
  // A pipe cannot be read a second time.
  if (path === undefined || !isFile(path)) return {};
  const { readConfig } = await import('../config/read.js');
  return (await readConfig(path).catch(() => undefined))?.options ?? {};
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function isBelow(path: string, folder: string): boolean {
  return statSync(folder).isDirectory() && followLinks(path).startsWith(join(followLinks(folder), '/'));
}

function holdsPdf(path: string): boolean {
  return readHead(path, 1024).includes('%PDF-');
}
