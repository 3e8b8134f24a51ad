// Compares a PDF with a named snapshot at the package's defaults. Exits 10 on a difference, since a crash exits 1.
import { existsSync } from 'node:fs';
import { requirePeer } from '../peers.mjs';

const [file, name, approve] = process.argv.slice(2);

if (!(approve && existsSync(`__snapshots__/${name}.png`))) {
  const { comparePdfToSnapshot } = requirePeer('pdf-visual-diff');
  process.exitCode = (await comparePdfToSnapshot(file, '.', name, { failOnMissingSnapshot: !approve })) ? 0 : 10;
}
