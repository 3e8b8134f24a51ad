import { existsSync, statSync } from 'node:fs';
import type { Input } from '../api/compare-pair.js';
import { CompareError } from '../model/errors.js';

/** The PDF that an argument names; `-` is stdin. */
export function inputOf(argument: string): Input {
  if (argument !== '-') return { name: argument, source: argument };
  if (process.stdin.isTTY) throw new CompareError('bad-option', '"-" stands for stdin, but nothing is piped into it.');
  return { name: argument, path: '/dev/stdin', stream: process.stdin };
}

export function isFolder(argument: string): boolean {
  return argument !== '-' && existsSync(argument) && statSync(argument).isDirectory();
}
