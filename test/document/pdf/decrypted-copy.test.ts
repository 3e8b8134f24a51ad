import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { decryptedCopy } from '../../../src/document/pdf/objects/decrypted-copy.js';
import { ParsedPdf, WrongPassword } from '../../../src/document/pdf/objects/file.js';
import { makePdf, text } from '../../support/pdf.js';
import { look, patch, rewrite, samePages } from './support/files.js';
import { sampler } from './support/sampler.js';

const REVISIONS = { 2: '40', 3: '128 --use-aes=n', 4: '128 --use-aes=y', 5: '256 --force-R5', 6: '256' };
const encrypt = (file, user, kind, more = '') =>
  rewrite(file, `qpdf --allow-weak-crypto --encrypt ${user} owner ${kind} --${more}`);
const copyOf = (file, password) => decryptedCopy(new ParsedPdf(file, password));
const poppler = (tool, input, ...args) => spawnSync(tool, args, { input, encoding: 'latin1' });

describe.each(Object.entries(REVISIONS))('revision %s', (_, kind) => {
  test.each(['', ' --object-streams=generate', ' --linearize'])('is drawn alike from its copy%s', (more) => {
    const copy = copyOf(encrypt(sampler(), 'user', kind, more), 'owner');
    expect(look(copy)).toBe(look(sampler()));
    expect(poppler('pdfinfo', copy, '-')).toMatchObject({
      stdout: expect.stringMatching(/Encrypted: +no/),
      stderr: '',
    });
    expect(samePages(sampler(), copy)).toEqual([true]);
  });

  test.each(['long'.repeat(10), 'päss€', 'пароль'])('opens with %s, composed or not', (password) => {
    const file = encrypt(makePdf(['']), password, kind);
    for (const form of ['NFC', 'NFD']) expect(() => new ParsedPdf(file, password.normalize(form))).not.toThrow();
    for (const wrong of [undefined, 'pass']) expect(() => new ParsedPdf(file, wrong)).toThrow(WrongPassword);
  });

  test('needs no password if the empty one fits', () => {
    expect(() => new ParsedPdf(encrypt(makePdf(['']), '', kind), 'wrong')).not.toThrow();
  });
});

test('a key length that is stated wrongly does not matter', () => {
  const file = patch(encrypt(sampler(), 'user', REVISIONS[4]), '/Length 128', '/Length 016');
  expect(look(copyOf(file, 'user'))).toBe(look(sampler()));
});

test('a stream that a /Crypt filter leaves in the clear is drawn without complaint', () => {
  const clear = text('Clear');
  const encrypted = encrypt(makePdf([text('Other')]), 'user', '256').toString('latin1');
  const object = `<< /Filter [/Crypt] /Length ${clear.length} >>\nstream\n${clear}\nendstream`;
  const copy = copyOf(Buffer.from(encrypted.replace(/<<[^<]*>>\nstream.*endstream/s, object), 'latin1'), 'user');
  expect(poppler('pdftotext', copy, '-', '-')).toMatchObject({ stdout: expect.stringContaining('Clear'), stderr: '' });
});

test('Poppler still reports a malformed object in the copy', () => {
  const file = patch(encrypt(makePdf([text('One')]), 'user', '256'), '/BaseFont /Courier', 'xBaseFont /Courier');
  expect(poppler('pdftotext', copyOf(file, 'user'), '-', '-').stderr).toContain('Dictionary key must be a name');
});
