export type ErrorCode =
  | 'bad-option'
  | 'missing-file'
  | 'unreadable-file'
  | 'empty-file'
  | 'not-a-pdf'
  | 'truncated-file'
  | 'damaged-file'
  | 'password-required'
  | 'wrong-password'
  | 'dynamic-form'
  | 'limit-exceeded'
  | 'nothing-to-compare'
  | 'poppler-missing'
  | 'poppler-failed'
  | 'libreoffice-missing'
  | 'libreoffice-failed'
  | 'unconvertible-file'
  | 'unwritable-output'
  | 'bad-stored-file';

/** Why a comparison could not be made. The message names the file or option, the cause and the mend. */
export class CompareError extends Error {
  override readonly name = 'CompareError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The `ENOENT`-style code of a failed system call. */
export function systemCode(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}
