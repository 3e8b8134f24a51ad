import { writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { CompareError } from '../../../model/errors.js';
import { printable } from '../../../model/printable.js';
import type { Workspace } from '../../../runtime/workspace.js';
import type { Diagnosis } from '../../pdf/poppler/health.js';
import { convertBatch } from './batch.js';
import { runOffice } from './soffice.js';

const TIMEOUT_SECONDS = 60;
const SCHEMAS = 'http://schemas.openxmlformats.org';
const TYPE = 'application/vnd.openxmlformats';

const SAMPLE = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="${TYPE}-package.relationships+xml"/>
    <Default Extension="xml" ContentType="${TYPE}-officedocument.wordprocessingml.document.main+xml"/></Types>`,
  '_rels/.rels': `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="body"
    Type="${SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
  'word/document.xml': `<document xmlns="${SCHEMAS}/wordprocessingml/2006/main"><body><p/></body></document>`,
};

/** Converts a small file, since LibreOffice can be installed without Writer. It never fails the machine. */
export async function examineOffice(workspace: Workspace): Promise<Diagnosis> {
  const found = (state: Diagnosis['state'], detail: string): Diagnosis => ({ subject: 'LibreOffice', state, detail });
  const path = workspace.tempPath('sample.docx');
  writeFileSync(path, zipSync(Object.fromEntries(Object.entries(SAMPLE).map(([name, xml]) => [name, strToU8(xml)]))));
  try {
    const { lines } = await runOffice(['--version'], TIMEOUT_SECONDS, workspace);
    const version = printable(lines[0]?.split(' ')[1] ?? 'of no known version');
    const [outcome] = await convertBatch([{ path, timeoutSeconds: TIMEOUT_SECONDS }], workspace);
    if (outcome === 'converted') return found('ok', `${version} (optional, for the pages of Word files)`);
    return found('optional', `${version} converts no Word file; for their pages, install libreoffice-writer`);
  } catch (error) {
    if (!(error instanceof CompareError)) throw error;
    return found('optional', error.message);
  }
}
