import type { Pair } from '../../../model/sides.js';
import type { DisplayList } from '../../display-list.js';
import type { PageFacts } from '../../document.js';
import { initialState, type Scope } from '../content/state.js';
import { describeFonts } from '../damage/fonts.js';
import { DamageFinder } from '../damage/page.js';
import { digest, digester, UNSEEN_IN_STREAM } from '../objects/digest.js';
import type { ParsedPdf } from '../objects/file.js';
import { readLayers } from '../objects/layers.js';
import { Objects, PdfStream, type Stored } from '../objects/objects.js';
import { displayMatrix, type PdfPage, userUnitOf } from '../objects/pages.js';
import { decodeStream } from '../objects/streams.js';
import { recordAnnotations } from './annotations.js';
import { Recorder, type RoleFinder } from './recorder.js';
import { digestOfTokens } from './tokens.js';
import { runWithVariant } from './variant.js';

export type ListedPage = PageFacts & { list: DisplayList };

/** Reads the display lists of one file's pages, and what their drawing may hide. */
export class ListReader {
  /** Whether an object was met that Poppler may read otherwise. */
  metAmbiguity = false;
  private readonly describe: (stored: Stored | undefined) => string;
  private readonly damage: DamageFinder;
  private readonly recorder: Recorder;

  /** With `roleOf`, the lists have the details that only a layout snapshot needs. */
  constructor(
    private readonly pdf: ParsedPdf,
    roleOf?: RoleFinder,
  ) {
    const objects = new Objects((ref) => {
      this.metAmbiguity ||= pdf.isAmbiguous(ref);
      return pdf.objects.direct(ref);
    });
    this.describe = digester(objects, new Set([...UNSEEN_IN_STREAM, 'OC', 'Type']));
    this.damage = new DamageFinder(pdf);
    this.recorder = new Recorder(objects, readLayers(pdf.objects, pdf.catalog), this.damage, this.describe, roleOf);
  }

  /** Throws Unreadable at a limit. */
  read(page: PdfPage): ListedPage {
    const scope = this.begin(page);
    const content = this.damage.contentOf(page, (stream) => this.recorder.read(stream));
    this.recorder.interpreter.run(content, scope, initialState(scope));
    return this.finish(page, scope);
  }

  /**
   * Also lists a page that differs from this one in nothing but its content, unless this one has a gap or damage.
   * Both contents must have been decoded without a fault.
   */
  readWithVariant(page: PdfPage, contents: Pair<Buffer[]>): { original: ListedPage; candidate?: ListedPage } {
    const scope = this.begin(page);
    const runVariant = runWithVariant(this.recorder, contents, scope);
    const original = this.finish(page, scope);
    if (original.damage.length + original.list.gaps.length > 0) return { original };
    runVariant();
    return { original, candidate: this.finish(page, scope) };
  }

  /** Stands for all that the page just read could draw, whether or not its list holds it. */
  trace(page: PdfPage): string {
    const { objects } = this.pdf;
    const content = objects.list(page.dict, 'Contents').map((part) => objects.resolve(part));
    const decoded = content.flatMap((part) => (part instanceof PdfStream ? decodeStream(objects, part) : []));
    const undecoded = content.filter((_, index) => decoded[index]?.remaining.length !== 0);
    const used = [page.resources, ...undecoded, ...this.recorder.sheet.entered].map(this.describe);
    return digest(`${digestOfTokens(decoded.map(({ data }) => data))} ${used}`);
  }

  private begin(page: PdfPage): Scope {
    this.recorder.startPage();
    this.damage.startPage();
    return { resources: page.resources, base: displayMatrix(page, userUnitOf(this.pdf.objects, page)) };
  }

  private finish(page: PdfPage, scope: Scope): ListedPage {
    const { pdf, recorder, damage, describe } = this;
    const { objects } = pdf;
    const { sheet } = recorder;
    const fields = recordAnnotations(recorder, pdf, page, scope, describe);
    const blending = objects.dict(page.dict, 'Group')?.get('CS');
    const intents = [page.dict, pdf.catalog].flatMap((holder) => objects.list(holder, 'OutputIntents'));
    const profiles = intents.map((intent) => objects.stream(intent, 'DestOutputProfile'));
    // The device's own spaces are what a page without a group is blended in.
    const setting = [/^Device(RGB|Gray)$/.test(String(objects.resolve(blending))) ? null : blending, ...profiles]
      .map(describe)
      .join();
    return {
      damage: damage.sentences(),
      // Where the list has a gap, the same words may have another cause.
      harmless: sheet.gaps.size === 0 ? [...sheet.harmless] : [],
      fonts: describeFonts(objects, page, [...sheet.fonts]),
      list: { items: sheet.items, gaps: [...sheet.gaps], setting, fields },
    };
  }
}
