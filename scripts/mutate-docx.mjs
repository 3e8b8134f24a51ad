// Usage: node scripts/mutate-docx.mjs FOLDER (needs a build)
// For each Word file in the folder: harmless rewrites must pass, and every mutation must be found.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser, XMLSerializer } from '@xmldom/xmldom';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { comparePdfs } from '../dist/lib/index.mjs';
import { MUTATIONS, REWRITES, smallEdits } from './docx/trials.mjs';

const MAX_PART_BYTES = 300_000;

const folder = process.argv[2];
const names = folder ? readdirSync(folder, { recursive: true }).filter((name) => /\.do[ct][xm]$/i.test(name)) : [];
if (names.length === 0) {
  console.error('Name a folder that holds Word files: node scripts/mutate-docx.mjs FOLDER');
  process.exit(2);
}

const tally = new Map();
const kindsTried = new Set();
for (const name of names.sort()) {
  const bytes = readFileSync(join(folder, name));
  if (bytes.toString('latin1', 0, 2) === 'PK') await tryFile(name, bytes);
}
for (const [trial, { right, tried }] of tally) console.log(`${right}/${tried}\t${trial}`);
process.exitCode = [...tally.values()].every(({ right, tried }) => right === tried) ? 0 : 1;

async function tryFile(name, bytes) {
  const parts = unzipSync(bytes);
  // The DOM is slow, and reads UTF-8 only.
  const xml = Object.keys(parts).filter((part) => /\.(xml|rels)$/.test(part) && parts[part].length > 0);
  if (xml.some((part) => parts[part].length > MAX_PART_BYTES || parts[part][0] >= 0xfe)) return;
  const parse = (part) =>
    new DOMParser({ normalizeLineEndings: (text) => text }).parseFromString(
      strFromU8(parts[part]).replace(/^\ufeff/, ''),
      'text/xml',
    );
  const changesBy = async (edit, targets) => {
    const edited = targets.flatMap((part) => {
      const document = parse(part);
      return edit(document) === false ? [] : [[part, strToU8(new XMLSerializer().serializeToString(document))]];
    });
    if (edited.length === 0) return undefined;
    const report = await comparePdfs(bytes, zipSync({ ...parts, ...Object.fromEntries(edited) }, { level: 0 }));
    return report.structure_changes;
  };
  const count = (trial, isRight, detail = '') => {
    const { right = 0, tried = 0 } = tally.get(trial) ?? {};
    tally.set(trial, { right: right + Number(isRight), tried: tried + 1 });
    if (!isRight) console.log(`wrong: ${name}: ${trial} ${detail}`);
  };
  const own = xml.filter((part) => !/glossary|_rels|customXml/.test(part));

  for (const [trial, rewrite] of Object.entries(REWRITES)) {
    const changes = await changesBy(
      rewrite,
      xml.filter((part) => !/glossary|customXml|stylesWithEffects/.test(part)),
    );
    count(trial, changes.length === 0, JSON.stringify(changes[0]));
  }
  for (const [trial, where, section, edit, flag] of MUTATIONS) {
    const changes = await changesBy(
      edit,
      own.filter((part) => where.test(part)),
    );
    const isFound = (change) => change.section === section && (!flag || change.accessibility?.includes(flag));
    if (changes) count(trial, changes.some(isFound));
  }
  for (const part of own.filter((part) => /\/(document|header|footer|comments)\d*\.xml$/.test(part))) {
    for (const [kind, edit] of smallEdits(parse(part))) {
      if (kindsTried.has(kind)) continue;
      kindsTried.add(kind);
      count('one attribute changed or one element removed', (await changesBy(edit, [part])).length > 0, kind);
    }
  }
}
