import type { Drawing } from '../document/pdf/poppler/frames.js';
import type { DocumentInfo } from '../document/pdf/poppler/info.js';
import { openSources, type PageFacts, type Sources } from '../document/pdf/reader.js';
import type { Masks } from '../masks/masks.js';
import { CompareError } from '../model/errors.js';
import type { Check } from '../model/options.js';
import { plural, quote } from '../model/printable.js';
import type { Settings } from '../model/settings.js';
import { awaitSides, mapSides, type Pair, SIDES } from '../model/sides.js';
import { sameBytes } from '../runtime/bytes.js';
import type { Workspace } from '../runtime/workspace.js';

const LEAST_READING_SECONDS = 30;

/** What a baseline kept of an original that is no longer there. The candidate's file stands in for the rest. */
export interface StoredOriginal {
  /** Its frame is deleted after use. */
  drawing?: (page: number) => Drawing;
  snapshot?: string;
}

/** One pair of open documents, and what is learnt about them at most once and only when needed. */
export class Comparison {
  /** Set once the outcome is known, so that queued work is dropped. */
  stopped = false;
  sawText = false;
  /** Only with `--ignore` or `--ignore-text`. */
  masks?: Masks;
  readonly sameBytes: boolean;
  private reader?: Sources;
  private checked?: Promise<Sources>;
  private readonly inspected = new Map<number, Promise<Pair<PageFacts>>>();

  constructor(
    readonly documents: Pair<DocumentInfo>,
    readonly settings: Settings,
    readonly workspace: Workspace,
    readonly stored?: StoredOriginal,
  ) {
    this.sameBytes = sameBytes(documents.original.file.path, documents.candidate.file.path);
  }

  checks(check: Check): boolean {
    return this.settings.checks.includes(check);
  }

  /** The files' objects. Every pass goes through here, so no page passes in a file that hides some of itself. */
  sources(): Promise<Sources> {
    this.checked ??= this.openReader();
    return this.checked;
  }

  /** What the objects of a pair of pages say. */
  inspect(pages: Pair<number>): Promise<Pair<PageFacts>> {
    const known = this.inspected.get(pages.original);
    const facts = known ?? this.sources().then((sources) => awaitSides((side) => sources.inspect(side, pages[side])));
    this.inspected.set(pages.original, facts);
    return facts;
  }

  close(): void {
    this.stopped = true;
    this.reader?.close();
  }

  private get readingSeconds(): number {
    return Math.max(this.settings.timeout, LEAST_READING_SECONDS);
  }

  private async openReader(): Promise<Sources> {
    const files = mapSides((side) => this.documents[side].file);
    this.reader = openSources(files, { signal: this.workspace.signal, timeoutSeconds: this.readingSeconds });
    const facts = await this.reader.facts();
    for (const side of this.settings.allowDamaged ? [] : SIDES) {
      const name = quote(files[side].name);
      const [found, declared] = [facts[side].pageCount ?? 0, this.documents[side].pages.length];
      if (facts[side].dynamicXfa) {
        const mend = 'flatten it or print it to PDF first';
        throw new CompareError(
          'dynamic-form',
          `${name} is a dynamic XFA form, of which Poppler draws only a placeholder page; ${mend}.`,
        );
      }
      if (found > declared) {
        const cause = `it holds ${plural(found, 'page')} but declares ${declared}, and Poppler draws only those`;
        throw new CompareError('damaged-file', `${name} is damaged: ${cause}; regenerate it.`);
      }
    }
    return this.reader;
  }
}
