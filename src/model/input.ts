/** A PDF to compare: its path, its bytes, or a stream of them. */
export type PdfSource = string | URL | Uint8Array | ArrayBufferLike | Blob | ReadableStream | AsyncIterable<unknown>;

/** A PDF with the name that reports and messages give it. */
export interface NamedSource {
  name: string;
  source: string | Uint8Array;
}

/** A PDF that is ready to be read. */
export interface PdfFile {
  name: string;
  /** Absolute, and of a regular file. */
  path: string;
  /** The file itself, if `path` is a copy that was cropped for `--box`. */
  uncropped?: string;
  /** Set only if the file needs it. */
  password?: string;
}
