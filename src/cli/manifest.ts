import type { Command } from 'commander';
import { createManifest, DEFAULT_MANIFEST, fetchManifest, manifestPath, verifyManifest } from '../api/manifests.js';
import { inGroup, OPTIONS, type ValuesOf } from '../model/options.js';
import { plural, printable, quote } from '../model/printable.js';
import { type ManifestFile, type ManifestResult, SUITE_OPTIONS } from '../model/suite.js';
import type { Run } from './command.js';
import { addFlags, readFlags } from './flags.js';
import { print } from './output.js';

const FLAGS = inGroup('Manifest', {
  manifest: { ...SUITE_OPTIONS.manifest, help: `the manifest (default: CORPUS/${DEFAULT_MANIFEST})` },
  baseUrl: { type: 'text', value: 'URL', help: 'give each file the URL of its name below this one' },
  timeout: { ...OPTIONS.timeout, help: 'seconds that a server may stay silent' },
  include: OPTIONS.include,
  exclude: OPTIONS.exclude,
});

type Values = ValuesOf<typeof FLAGS>;

export function define(command: Command, { signal, finish }: Run): void {
  const subcommand = (
    name: string,
    summary: string,
    flags: (keyof Values)[],
    action: (corpus: string, options: Values & { signal: AbortSignal }) => Promise<void>,
  ): void => {
    const sub = command.command(name).description(summary).argument('<CORPUS>', 'a folder of PDFs');
    addFlags(
      sub,
      Object.fromEntries([...flags, 'include' as const, 'exclude' as const].map((flag) => [flag, FLAGS[flag]])),
    );
    sub.action((corpus: string) => action(corpus, { ...readFlags(sub, FLAGS), signal }));
  };
  const conclude = (result: ManifestResult): void => {
    print([summaryLine(result)]);
    finish(result.passed ? 0 : 1);
  };

  subcommand('create', 'pin each PDF by name and SHA-256', ['manifest', 'baseUrl'], async (corpus, options) => {
    const { files } = await createManifest(corpus, options);
    print([`Pinned ${plural(files.length, 'file')} in ${quote(manifestPath(corpus, options))}.`]);
    finish(0);
  });
  subcommand('verify', 'name each missing, changed and extra file', ['manifest'], async (corpus, options) => {
    const result = await verifyManifest(corpus, options);
    print(result.files.flatMap(fileLine));
    conclude(result);
  });
  subcommand('fetch', 'download the missing files', ['manifest', 'timeout'], async (corpus, options) => {
    conclude(await fetchManifest(corpus, { ...options, onFile: (file) => print(fileLine(file)) }));
  });
}

function fileLine({ name, state, reason }: ManifestFile): string[] {
  return state === 'ok' ? [] : [printable(`${state.padEnd(8)} ${name}${reason ? `: ${reason}` : ''}`)];
}

function summaryLine({ passed, files }: ManifestResult): string {
  const counts = ['ok', 'fetched', 'missing', 'changed', 'extra'].flatMap((wanted) => {
    const { length } = files.filter(({ state }) => state === wanted);
    return length > 0 ? `${length} ${wanted}` : [];
  });
  return `${passed ? 'Passed' : 'Failed'}: ${plural(files.length, 'file')}, ${counts.join(', ')}.`;
}
