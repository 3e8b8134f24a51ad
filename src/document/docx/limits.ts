import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';

/** For a package and all those within it together. */
const LIMITS = {
  parts: 10_000,
  'MiB of unpacked data': 512,
  'MiB of XML': 128,
  'XML tags': 4_000_000,
};

/** Counts what a file asks for before the memory is spent on it. */
export class Budget {
  private readonly spent = new Map<string, number>();

  constructor(readonly fileName: string) {}

  spend(what: keyof typeof LIMITS, amount: number): void {
    const total = (this.spent.get(what) ?? 0) + amount;
    this.spent.set(what, total);
    if (total <= LIMITS[what]) return;
    const cause = `holds more than ${LIMITS[what].toLocaleString('en')} ${what}, the limit for a Word file`;
    throw new CompareError('limit-exceeded', `${quote(this.fileName)} ${cause}. Split it, or compare its PDF.`);
  }
}
