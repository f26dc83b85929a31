// The messages between the page, the worker and playground/session.py.

/** In the order of download. The worker starts on each stage while the next is downloading. */
export const ARCHIVE_STAGES = [
  ["wasm", "emscripten", "stdlib"],
  ["numpy", "library"],
] as const;
export const ARCHIVE_NAMES = ARCHIVE_STAGES.flat();
export type ArchiveName = (typeof ARCHIVE_NAMES)[number];
export type Archives = Record<ArchiveName, Blob | Promise<Blob>>;

/** `Block` in playground/session.py. */
export interface BlockRequest {
  source: string;
  index: number;
  path: string;
  scope: string;
  expects_error: boolean;
}

export interface Request {
  /** The block to run is last, after those whose variables it shares. */
  blocks: BlockRequest[];
  isSnippet: boolean;
}

/** The course's modules and data files that a request needs, by path. */
export type CourseFiles = Record<string, Uint8Array>;

export type WorkerMessage =
  { name: ArchiveName; archive: Blob } | { request: Request; files: CourseFiles };

export type RunEvent =
  | { type: "text" | "note"; text: string }
  | { type: "error"; text: string; line: number | null }
  | { type: "figure" | "snippet"; html: string }
  | { type: "progress" | "earlierError"; index: number }
  | { type: "download"; loadedBytes: number; totalBytes: number }
  | { type: "done" | "downloadError" }
  | { type: "crash"; text: string };
