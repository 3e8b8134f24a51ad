import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cards, pathWith } from '../support/documents.js';
import { scratch } from '../support/run.js';

/**
 * Stands in for LibreOffice, whose faults cannot be had on request. It goes by a word in each file, and gives all
 * others a page that says "Total 1238", or "Total 1288" if they do.
 */
export function standInOffice() {
  const folder = scratch({ 1238: cards('Total 1238'), 1288: cards('Total 1288'), starts: '', pids: '' });
  const soffice = `cd '${folder}'; echo start >> starts
    for file; do
      case $file in *.docx) ;; *) continue;; esac
      case $(grep -aoE 'REFUSE|CRASH|QUIT|HANG|1288' "$file") in
        REFUSE) echo 'Error: source file could not be loaded' >&2;;
        CRASH) kill -9 $$;;
        QUIT) exit 0;;
        HANG) sleep 60 & echo $! $$ >> pids; wait;;
        1288) cp 1288 "\${file%docx}pdf";;
        *) cp 1238 "\${file%docx}pdf";;
      esac
    done`;
  const words = (name) => readFileSync(join(folder, name), 'utf8').match(/\S+/g) ?? [];
  return { env: { PATH: pathWith({ soffice }) }, starts: () => words('starts').length, pids: () => words('pids') };
}
