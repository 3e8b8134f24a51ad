/** A PDF to compare: its path, or its bytes. */
export type PdfSource = string | URL | Uint8Array;

/** A PDF with the name that reports and messages give it. */
export interface NamedSource {
  name: string;
  source: PdfSource;
}

/** A PDF that is ready to be read. */
export interface PdfFile {
  name: string;
  /** Absolute, and of a regular file. */
  path: string;
  /** Set only if the file needs it. */
  password?: string;
}
