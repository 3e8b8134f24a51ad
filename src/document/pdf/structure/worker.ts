import { CompareError } from '../../../model/errors.js';
import type { PdfFile } from '../../../model/input.js';
import { quote } from '../../../model/printable.js';
import { serve } from '../../../runtime/threads.js';
import { boxesOfHeader, FORMAT_VERSION, printSnapshot, type Snapshot } from '../../snapshot/format.js';
import { maskText } from '../../snapshot/mask.js';
import { readDocument } from '../objects/file.js';
import { readSections, type SnapshotOptions } from './sections.js';
import { reasonFor, Source } from './source.js';

const calls = {
  async snapshot(file: PdfFile, options: SnapshotOptions, withLayout: boolean): Promise<string> {
    const version = Math.min(options.version ?? FORMAT_VERSION, FORMAT_VERSION);
    const layout = withLayout ? await import('../layout/section.js') : undefined;
    const sections = readSections(open(file, options), options, layout?.readLayout);
    const snapshot: Snapshot = { kind: 'pdf', version, patterns: [], boxes: boxesOfHeader(options), sections };
    maskText(snapshot, options.ignoreText);
    return printSnapshot(snapshot);
  },
};

export type SnapshotCalls = typeof calls;

serve(calls);

function open(file: PdfFile, options: SnapshotOptions): Source {
  try {
    return new Source(readDocument(file), { needsPassword: file.password !== undefined, ...options });
  } catch (error) {
    if (error instanceof CompareError) throw error;
    const mend = 'Repair it, for example with qpdf, or leave out the structure check.';
    throw new CompareError(
      'damaged-file',
      `Cannot read the structure of ${quote(file.name)}: ${reasonFor(error)}. ${mend}`,
    );
  }
}
