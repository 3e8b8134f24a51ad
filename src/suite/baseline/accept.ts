import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import type { FileResult } from '../../model/suite.js';
import { changeIdsOf, ID_DIGITS } from '../changes/changes.js';
import { isApprovable } from '../changes/unjudged.js';
import { type Outcome, plain } from '../results.js';

const ID = new RegExp(`^[0-9a-f]{${ID_DIGITS}}$`);
const MEND = 'copy it from "baseline check", run with the same options';
const NAMED_IDS = 5;

/** The changes that `--accept` names. */
export class Acceptance {
  private readonly accepted: Set<string>;
  private readonly met = new Set<string>();

  constructor(ids: readonly string[]) {
    const malformed = ids.find((id) => !ID.test(id));
    if (malformed !== undefined)
      throw new CompareError('bad-option', `--accept ${quote(malformed)} is not the id of a change; ${MEND}.`);
    this.accepted = new Set(ids);
  }

  /** Given a file that did not pass its check: what becomes of it, unless it is to be approved. */
  refusal(checked: FileResult): Outcome | undefined {
    const ids = changeIdsOf(checked);
    for (const id of ids) this.met.add(id);
    if (!isApprovable(checked)) return refuse(checked.reason ?? 'some of it was not compared; name it to approve it');
    const others = ids.filter((id) => !this.accepted.has(id));
    if (others.length === 0) return undefined;
    const named = others.slice(0, NAMED_IDS).join(', ') + (others.length > NAMED_IDS ? ', …' : '');
    return refuse(`it has ${others.length > 1 ? 'changes that were' : 'a change that was'} not accepted (${named})`);
  }

  checkAllMet(): void {
    const unknown = [...this.accepted].filter((id) => !this.met.has(id));
    if (unknown.length === 0) return;
    throw new CompareError(
      'bad-option',
      `No file has the change ${unknown.join(' or ')}, so nothing was approved; ${MEND}.`,
    );
  }
}

function refuse(why: string): Outcome {
  return plain('SKIP', `not approved: ${why}`, 'not approved');
}
