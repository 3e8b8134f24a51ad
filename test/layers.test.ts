import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { codeUnder } from './support/docs.js';
import { ROOT } from './support/run.js';

/** From the top down, as the manual lists them. */
const LAYERS = codeUnder('development.md', 'Layout').match(/(?<=^ {2})[\w.]+/gm);
const FILES = readdirSync(join(ROOT, 'src'), { recursive: true }).filter((name) => name.endsWith('.ts'));

/** Of types and on request too. */
const IMPORTS = new Map(
  FILES.map((file) => {
    const specifiers =
      readFileSync(join(ROOT, 'src', file), 'utf8').match(/(?<=(?:from |import[ (])')\.[^']*(?=\.js')/g) ?? [];
    return [
      file,
      specifiers.map((specifier) => `${join(dirname(file), specifier)}.ts`).filter((path) => FILES.includes(path)),
    ];
  }),
);
const EDGES = [...IMPORTS].flatMap(([from, all]) => all.map((to) => ({ from, to })));

test('imports point down the layers', () => {
  const depth = (file) => LAYERS.indexOf(file.split('/')[0]);
  expect(EDGES.length).toBeGreaterThan(FILES.length);
  expect(FILES.filter((file) => depth(file) < 0)).toEqual([]);
  expect(EDGES.filter(({ from, to }) => depth(to) < depth(from))).toEqual([]);
});

test('no check imports another', () => {
  const checkOf = (file) => /^checks\/(?!evidence)(\w+)/.exec(file)?.[1];
  expect(EDGES.filter(({ from, to }) => checkOf(from) && checkOf(to) && checkOf(from) !== checkOf(to))).toEqual([]);
});

test('no file imports itself, by any way round', () => {
  const cycles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) return cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (!done.has(file)) for (const next of IMPORTS.get(file)) visit(next, [...trail, file]);
    return done.add(file);
  };
  for (const file of FILES) visit(file, []);
  expect(cycles).toEqual([]);
});
