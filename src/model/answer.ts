/** What could not be seen, and why. It can never count as a pass. */
export interface Unknown {
  /** The cause and the mend, as the end of a sentence. */
  unknown: string;
  /** A program hung or crashed, as opposed to refusing. */
  crashed?: boolean;
}

export type Answer<T> = T | Unknown;

export function isUnknown(answer: unknown): answer is Unknown {
  return typeof answer === 'object' && answer !== null && 'unknown' in answer;
}

export function known<T>(answer: Answer<T> | undefined): T | undefined {
  return isUnknown(answer) ? undefined : answer;
}
