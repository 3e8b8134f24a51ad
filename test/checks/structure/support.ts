import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareSnapshots } from '../../../src/checks/structure/compare.js';
import { takeSnapshot } from '../../../src/document/pdf/structure/take.js';
import { resolveSettings } from '../../../src/model/settings.js';
import { withWorkspace } from '../../../src/runtime/workspace.js';
import { scratch } from '../../support/run.js';

/** The snapshot of a PDF's bytes. `password` opens it, `version` is the format's; the rest are options. */
export function snapshotOf(pdf, { password, version, ...options } = {}) {
  return withWorkspace({}, (workspace) => {
    const path = workspace.tempPath('file.pdf');
    writeFileSync(path, pdf);
    return takeSnapshot({ name: 'file.pdf', path, password }, resolveSettings(options), workspace, version);
  });
}

export function compare(original, candidate, { maxPages, ...options } = {}) {
  return compareSnapshots(
    { original, candidate },
    { ...resolveSettings(options), maxPages },
    { original: 99, candidate: 99 },
  );
}

/** Each change as `section kind path`, and its flag if it has one. */
export function brief({ changes }) {
  return changes.map(({ section, kind, path, accessibility }) =>
    [section, kind, path, accessibility && `(${accessibility})`].filter(Boolean).join(' '),
  );
}

/** The lines of one section. */
export function sectionOf(snapshot, section) {
  return snapshot.split(`[${section}]\n`)[1].split(/^\[/m)[0].split('\n').filter(Boolean);
}

export function qpdf(pdf, ...args) {
  const folder = scratch({ 'in.pdf': pdf });
  execFileSync('qpdf', ['--warning-exit-0', '--no-warn', ...args, 'in.pdf', 'out.pdf'], { cwd: folder });
  return readFileSync(join(folder, 'out.pdf'));
}
