import type { Command } from 'commander';
import { examineOffice } from '../document/docx/convert/health.js';
import { type Diagnosis, examinePoppler } from '../document/pdf/poppler/health.js';
import { toolVersion } from '../runtime/package.js';
import { withWorkspace } from '../runtime/workspace.js';
import { PROGRAM, type Run } from './command.js';
import { print } from './output.js';

export function define(command: Command, run: Run): void {
  command.addHelpText('after', '\nExit status: 0 if this machine is fit to compare PDFs, and 2 if not.');
  command.action(async () => {
    const diagnoses = await withWorkspace({ signal: run.signal }, async (workspace) =>
      (await Promise.all([examinePoppler(workspace), examineOffice(workspace)])).flat(),
    );
    const fit = diagnoses.every(({ state }) => state !== 'failed');
    print([
      `${PROGRAM} ${toolVersion()} on Node ${process.versions.node}`,
      ...diagnoses.map(describe),
      fit ? 'This machine is fit to compare PDFs.' : 'Mend what failed, then run this again.',
    ]);
    run.finish(fit ? 0 : 2);
  });
}

function describe({ state, subject, detail }: Diagnosis): string {
  return `${(state === 'failed' ? 'FAILED' : state).padEnd(8)} ${subject.padEnd(14)} ${detail}`;
}
