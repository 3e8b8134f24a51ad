import { join } from 'node:path';
import Ajv from 'ajv';
import { afterEach, expect, test, vi } from 'vitest';
import { configure } from '../../src/config/configure.js';
import { configSchema } from '../../src/config/schema.js';
import { scratch } from '../support/run.js';

const fitsSchema = new Ajv().compile(configSchema());

afterEach(() => vi.unstubAllEnvs());

function configFile(content) {
  return join(scratch({ 'c.json': typeof content === 'string' ? content : JSON.stringify(content) }), 'c.json');
}

test('flags win over overrides, later overrides over earlier ones, and those over the rest of the file', async () => {
  const content = {
    $schema: 'any',
    version: 1,
    dpi: 100,
    tile: 10,
    align: 1,
    blur: 1,
    overrides: [
      { files: '*.pdf', tile: 20, align: 2, blur: 2 },
      { files: ['a.pdf'], align: 3, blur: 3 },
    ],
  };
  const { settings, settingsFor } = await configure({ config: configFile(content), blur: 4, dpi: undefined });
  expect(fitsSchema(content)).toBe(true);
  expect(settings).toMatchObject({ dpi: 100, tile: 10, align: 1, blur: 4 });
  expect(settingsFor('a.pdf')).toMatchObject({ dpi: 100, tile: 20, align: 3, blur: 4 });
  expect(settingsFor('b.pdf')).toMatchObject({ align: 2 });
});

test.each([
  ['*.pdf', 'deep/.hidden/a.pdf', true],
  ['scans/*.pdf', '../2026/scans/a.pdf', true],
  ['./scans/**', 'scans/may/a.pdf', true],
  ['scans/*.pdf', 'rescans/a.pdf', false],
  ['scans/*.pdf', 'scans/may/a.pdf', false],
  [['*.pdf', '!draft-*'], 'may/draft-1.pdf', false],
  ['!scans/**', 'scans/a.pdf', false],
  ['!scans/**', 'text/a.pdf', true],
])('the globs %j against %s give %s', async (files, name, matches) => {
  const { settingsFor } = await configure({ config: configFile({ overrides: [{ files, renderAll: true }] }) });
  expect(settingsFor(name).renderAll).toBe(matches);
});

test("an override's thresholds choose the rule for its files only", async () => {
  const { settingsFor } = await configure({ config: configFile({ overrides: [{ files: 'a.pdf', ssim: 0.9 }] }) });
  expect([settingsFor('a.pdf').appliedRule, settingsFor('b.pdf').appliedRule]).toEqual(['ssim', 'perceptual']);
});

test("report paths start at the config file's folder, and a byte order mark is no obstacle", async () => {
  const config = configFile('\ufeff{ "json": "out/r.json" }');
  expect((await configure({ config })).settings.json).toBe(join(config, '../out/r.json'));
});

test('a password in the environment outranks stored ones', async () => {
  const config = configFile({ password: 'stored', originalPassword: 'stored' });
  expect((await configure({ config })).settings.originalPassword).toBe('stored');
  vi.stubEnv('PDF_COMPARE_PASSWORD', 'fresh');
  expect((await configure({ config })).settings).toMatchObject({ password: 'fresh', originalPassword: undefined });
});

test.each([
  [{ tolerence: 1 }, 'the key "tolerence" is unknown; did you mean "tolerance"?'],
  [{ 'ssim-blur': 1 }, 'the key "ssim-blur" is unknown; did you mean "ssimBlur"?'],
  [{ overrides: [{ file: 'a' }] }, 'the key "file" of override 1 is unknown; did you mean "files"?'],
  [{ overrides: [{ files: 'a', html: 'b' }] }, 'the key "html" of override 1 holds for the whole run'],
  [{ overrides: [{ dpi: 72 }] }, '"files" of override 1 must be a glob or a list of globs'],
  [{ overrides: [{ files: 'a', dpi: 0 }] }, '"dpi" of override 1 must be a whole number from 1 to 2400, not 0.'],
  [{ overrides: {} }, '"overrides" must be a list.'],
  [{ dpi: '150' }, '"dpi" must be a whole number from 1 to 2400, not "150".'],
  [{ version: 2, novelty: 1 }, '"version" is 2, but this release reads up to 1; upgrade the tool.'],
  [[], 'the content must be an object in braces.'],
])('the reader and the schema both refuse %j', async (content, message) => {
  const config = configFile(content);
  await expect(configure({ config })).rejects.toThrow(`In the config file "${config}", ${message}`);
  expect(fitsSchema(content)).toBe(false);
});

test('broken JSON is located but never quoted', async () => {
  await expect(configure({ config: configFile('{\n"dpi": 72,\n}') })).rejects.toThrow('line 3 is not valid JSON');
  const error = await configure({ config: configFile('{ "password": hunter2 }') }).catch((reason) => reason);
  expect(error.message).toContain('is not valid JSON');
  expect(error.message).not.toContain('hunter2');
});

test('the shipped schema is current', async () => {
  await expect(`${JSON.stringify(configSchema(), null, 2)}\n`).toMatchFileSnapshot('../../schemas/config.schema.json');
});
