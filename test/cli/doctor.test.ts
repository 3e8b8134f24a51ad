import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pathWith, real } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';

test('a machine that is set up is found fit', async () => {
  const { exitCode, stdout } = await runCli(['doctor']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^ok +Poppler +version \d+\.\d+.*^ok +base fonts.*^ok +encoding data/ms);
  expect(stdout).toMatch(/^ok +LibreOffice +\d+\.\d+/m);
});

test('a LibreOffice that converts nothing is named, and leaves the machine fit', async () => {
  const { exitCode, stdout } = await runCli(['doctor'], { env: { PATH: pathWith({ soffice: 'exit 0' }) } });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^optional +LibreOffice .*install libreoffice-writer/m);
});

test('missing Poppler is named with its package', async () => {
  const { exitCode, stdout } = await runCli(['doctor'], { env: { PATH: scratch() } });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^FAILED +Poppler .*poppler-utils/m);
});

test.runIf(process.platform === 'linux')('a machine without fonts is unfit, and is told what to install', async () => {
  const FONTCONFIG_FILE = join(scratch({ 'fonts.conf': '<fontconfig/>' }), 'fonts.conf');
  const env = { FONTCONFIG_FILE, PATH: pathWith({ soffice: 'exit 0' }) };
  const { exitCode, stdout } = await runCli(['doctor'], { env });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^FAILED +base fonts +Could not draw Helvetica, Times-Roman, Courier; .*fonts-urw-base35/m);
});

test('a Poppler that does not know an encoding is told to get its data', async () => {
  // Poppler's data cannot be hidden from it, so the sample is given an encoding that it has no data for.
  const rename = `for a; do case $a in *.pdf) sed 's/UniJIS/NoSuch/' "$a" > "$a.new"; mv "$a.new" "$a";; esac; done`;
  const env = { PATH: pathWith({ pdftoppm: `${rename}; ${real()}`, soffice: 'exit 0' }) };
  const { exitCode, stdout } = await runCli(['doctor'], { env });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^ok +base fonts.*^FAILED +encoding data [^\n]*poppler-data/ms);
});

test("conda's Poppler is not sent to the system's packages for its data", async () => {
  const script = `#!/bin/sh\necho "Syntax Error: Missing language pack for 'Adobe-Japan1' mapping" >&2\n${real()}`;
  const prefix = scratch({ 'conda-meta/history': '', 'bin/pdftoppm': script });
  chmodSync(join(prefix, 'bin/pdftoppm'), 0o755);
  const { stdout } = await runCli(['doctor'], { env: { PATH: `${prefix}/bin:${process.env.PATH}` } });
  expect(stdout).toMatch(/^FAILED +encoding data .*conda install poppler=24.02/m);
});
