import { type AnyReport, type FileResult, isSuite } from '../../model/suite.js';
import { type Found, findChanges } from '../../suite/changes/changes.js';
import { describeReach, listedChanges } from '../changes.js';
import { spellRanges } from '../findings.js';
import type { Layout } from './layout.js';
import type { Spot, ViewChange } from './view.js';

/** `files` are in the viewer's order, each with its layout if it was compared. */
export function viewChanges(report: AnyReport, files: { file: FileResult; layout?: Layout }[]): ViewChange[] {
  const indexes = new Map(files.map(({ file }, index) => [file.name, index]));
  // Even one change of a suite needs the list, where it is approved.
  return (isSuite(report) ? findChanges(report) : listedChanges(report)).map((change) => {
    const places = change.files.map(({ name, pages }) => ({
      file: indexes.get(name) ?? 0,
      pages: pages.length > 0 ? `${pages[1] ? 'pages' : 'page'} ${spellRanges(pages)}` : '',
    }));
    const file = places[0]?.file ?? 0;
    const { id, summary } = change;
    const spot = spotOf(change, files[file]?.layout) ?? { page: -1, finding: -1 };
    return { id, summary, reach: describeReach(change, report), places, example: { file, ...spot } };
  });
}

function spotOf({ example: { result, source } }: Found, layout: Layout | undefined): Spot | undefined {
  if (!layout) return undefined;
  const has = ({ region, words }: { region: unknown; words: unknown[] }): boolean =>
    source !== undefined && (region === source || words.includes(source));
  if (result) return { page: layout.indexOf(result), finding: layout.findingsOf(result).findIndex(has) };
  const home = layout.sections.flatMap(({ findings }) => findings).find(has)?.home;
  return home && layout.spotOf(home);
}
