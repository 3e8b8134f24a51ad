import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import type { OptionValues } from '../model/options.js';
import { isInside } from '../runtime/inside.js';
import { checkNotInput, removeOlder } from '../runtime/safe-write.js';
import { isFolder } from './input.js';

const REPORTS = ['json', 'html', 'junit', 'markdown', 'diffPdf'] as const;

/** After a mistake that stopped the run before it began, an earlier run's reports must not pass for its result. */
export async function discardOlderReports(root: Command): Promise<void> {
  const command = root.commands.find((sub) => sub.name() === root.args[0]) ?? root;
  const flags = command.opts<OptionValues & { baseline?: string; manifest?: string }>();
  const given = { ...(await storedOptions(flags.config)), ...flags };
  const inputs = [...command.args, '/dev/stdin', flags.config ?? '', flags.manifest ?? ''];
  const bothNamed = command.args.length === 2 && command.args.every((arg) => existsSync(arg) && !isFolder(arg));
  for (const name of REPORTS) {
    const path = given[name];
    if (path === undefined) continue;
    try {
      checkNotInput(path, inputs);
      if (flags.baseline !== undefined && isInside(path, flags.baseline)) continue;
      // In "--json a.pdf b.pdf" the path was forgotten, and what stands in its place is an input.
      if (!holdsPdf(path) || (bothNamed && name === 'diffPdf')) removeOlder(path);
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

function holdsPdf(path: string): boolean {
  return statSync(path).isFile() && readFileSync(path).subarray(0, 1024).includes('%PDF-');
}
