import type { PageResult, TextChange } from '../model/report.js';

/** After a page amid reflowed text has been judged, lists its own `edits` in place of the words that only changed page. */
export function retell(result: PageResult, edits: TextChange[]): void {
  if (result.verdict === 'PASS') result.pairing = 'paired';
  else if (result.text_changes.some((change) => change.fails)) result.text_changes = edits;
  if (result.pairing !== 'reflowed') return;
  if (result.original_page === null)
    result.reason = `the text now runs on to page ${result.candidate_page}, which is new`;
  if (result.candidate_page === null) result.reason = 'the text now ends before this page, which is gone';
}
