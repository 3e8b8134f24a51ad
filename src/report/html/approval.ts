import { join } from 'node:path';
import { printable } from '../../model/printable.js';
import { type AnyReport, isSuite } from '../../model/suite.js';
import type { ViewReport } from './view.js';

/** The parts of the command that approves what a check of a baseline found. Other runs have nothing to approve. */
export function approvalOf(report: AnyReport): ViewReport['approval'] {
  if (!isSuite(report) || report.command !== 'baseline check' || report.original === null) return null;
  const options = ['--baseline', asOperand(report.original), ...(report.arguments ?? [])];
  return {
    start: `pdf-perceptual-compare baseline update ${shellWord(asOperand(report.candidate))}`,
    options: options.map(shellWord).join(' '),
  };
}

/** From the working folder, since an update tries that first and might find another file by the bare name. */
export function fileOperand(report: AnyReport, name: string): string {
  return shellWord(asOperand(join(report.candidate, name)));
}

function asOperand(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

/** One word for a POSIX shell. What cannot be shown or pasted is given by its bytes, as bash and zsh read them. */
function shellWord(text: string): string {
  if (/^[\w@%+:,./-]+$/.test(text)) return text;
  if (printable(text) === text) return `'${text.replaceAll("'", "'\\''")}'`;
  const bytes = (part: string): string => Buffer.from(part).toString('hex').replace(/../g, '\\x$&');
  return `$'${text.replace(/[^\w ./-]/gu, bytes)}'`;
}
