import { linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { checkWritableFile, checkWritableFolder, removeOlder, writeWhole } from '../../src/runtime/safe-write.js';
import { scratch } from '../support/run.js';

test('a write makes the parent folders and leaves nothing but the file', async () => {
  const folder = scratch();
  await writeWhole(join(folder, 'a/b/report'), 'old');
  await writeWhole(join(folder, 'a/b/report'), 'new');
  expect(readdirSync(join(folder, 'a/b'))).toEqual(['report']);
  expect(readFileSync(join(folder, 'a/b/report'), 'utf8')).toBe('new');
});

test('a write that fails keeps the older file whole', async () => {
  const folder = scratch({ report: 'old' });
  await expect(writeWhole(join(folder, 'report'), null)).rejects.toThrow();
  expect(readdirSync(folder)).toEqual(['report']);
  expect(readFileSync(join(folder, 'report'), 'utf8')).toBe('old');
});

test('a link survives the removal and the rewriting of its target', async () => {
  const folder = scratch({ 'real/report': 'old' });
  const link = join(folder, 'link');
  symlinkSync('real/report', link);
  removeOlder(link);
  expect(readdirSync(join(folder, 'real'))).toEqual([]);
  await writeWhole(link, 'new');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, 'real/report'), 'utf8')).toBe('new');
});

test('a named pipe is written in place', async () => {
  const pipe = join(scratch(), 'pipe');
  await execa('mkfifo', [pipe]);
  checkWritableFile(pipe);
  removeOlder(pipe);
  const [received] = await Promise.all([readFile(pipe, 'utf8'), writeWhole(pipe, 'report')]);
  expect(received).toBe('report');
  expect(lstatSync(pipe).isFIFO()).toBe(true);
});

test('an input is refused as an output under any of its names', () => {
  const folder = scratch({ 'in.pdf': 'pdf' });
  const input = join(folder, 'in.pdf');
  symlinkSync(input, join(folder, 'soft'));
  linkSync(input, join(folder, 'hard'));
  for (const name of ['in.pdf', 'soft', 'hard']) {
    expect(() => checkWritableFile(join(folder, name), [input])).toThrow(`it is the input "${input}"`);
  }
  expect(() => checkWritableFolder(folder, [folder])).toThrow('it is the input');
});

test('each kind of unwritable path has its own reason', () => {
  const folder = scratch({ file: '' });
  symlinkSync('loop', join(folder, 'loop'));
  expect(() => checkWritableFile(folder)).toThrow('it is a folder; name a file');
  expect(() => checkWritableFolder(join(folder, 'file'))).toThrow('it is a file; name a folder');
  expect(() => checkWritableFile(join(folder, 'file/report'))).toThrow('not a directory');
  expect(() => checkWritableFile(join(folder, 'loop'))).toThrow('too many symbolic links');
  expect(() => checkWritableFile(join(folder, 'x'.repeat(300)))).toThrow('name too long');
});

test('a check makes nothing', () => {
  const folder = scratch();
  checkWritableFile(join(folder, 'a/b/report'));
  checkWritableFolder(join(folder, 'c/d'));
  expect(readdirSync(folder)).toEqual([]);
});
