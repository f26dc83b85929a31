// Downloads Python, and runs the page's requests in the worker, one at a time.

import type { RunEvent, WorkerMessage } from "./protocol";
import {
  ARCHIVE_NAMES,
  ARCHIVE_STAGES,
  type ArchiveName,
  type CourseFiles,
  type Request,
} from "./protocol";

export type JobEvent = RunEvent | { type: "start" | "stop" };

export interface Job {
  request: Request;
  filePaths: string[];
  onEvent(event: JobEvent): void;
}

/** The query string and the size of each archive, as playground/publishing.py writes them. */
type Manifest = Record<ArchiveName, { version: string; size: number }>;

/** A download that delivers nothing for this long has failed. */
const STALL_TIMEOUT_MS = 30_000;

const archives: Partial<Record<ArchiveName, Blob>> = {};
let jobs: Job[] = [];
let worker: Worker | undefined;
let controller = new AbortController();
const writtenPaths = new Set<string>();

async function download(path: string, onChunk?: (size: number) => void, cache?: RequestCache) {
  const stalled = new AbortController();
  const startTimer = () => setTimeout(() => stalled.abort(), STALL_TIMEOUT_MS);
  let timer = startTimer();
  try {
    const signal = AbortSignal.any([controller.signal, stalled.signal]);
    const response = await fetch(new URL(path, import.meta.url), { signal, cache });
    if (!response.ok) throw new Error(`${response.status} for ${path}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        clearTimeout(timer);
        timer = startTimer();
        onChunk?.(chunk.length);
        stream.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } finally {
    clearTimeout(timer);
  }
}

/** A function that downloads one of the archives `names`, and reports the progress of them all. */
async function createDownloader(names: ArchiveName[], { onEvent }: Job) {
  onEvent({ type: "download", loadedBytes: 0, totalBytes: 0 });
  const manifestFile = await download("manifest.json", undefined, "no-cache");
  const manifest: Manifest = JSON.parse(await manifestFile.text());
  const totalBytes = names.reduce((sum, name) => sum + manifest[name].size, 0);
  let loadedBytes = 0;
  const countBytes = (size: number) => {
    loadedBytes += size;
    onEvent({ type: "download", loadedBytes, totalBytes });
  };
  return async (name: ArchiveName) => {
    const { version, size } = manifest[name];
    const archive = await download(`${name}.bin?${version}`, countBytes);
    if (archive.size !== size) throw new Error(`${name}.bin has ${archive.size} bytes`);
    return archive;
  };
}

/** Hands each archive to `target` as it arrives. Those of an earlier attempt are kept. */
async function sendArchives(target: Worker, job: Job, signal: AbortSignal) {
  const missingNames = ARCHIVE_NAMES.filter((name) => !archives[name]);
  const downloadArchive = missingNames.length
    ? await createDownloader(missingNames, job)
    : undefined;
  const sendArchive = async (name: ArchiveName) => {
    signal.throwIfAborted();
    archives[name] ??= await downloadArchive?.(name);
    target.postMessage({ name, archive: archives[name] as Blob } satisfies WorkerMessage);
  };
  for (const stage of ARCHIVE_STAGES) await Promise.all(stage.map(sendArchive));
}

async function downloadFiles(paths: string[]): Promise<CourseFiles> {
  const entries = paths.map(async (path) => {
    const file = await download(`course/${path.split("/").map(encodeURIComponent).join("/")}`);
    return [path, new Uint8Array(await file.arrayBuffer())];
  });
  return Object.fromEntries(await Promise.all(entries));
}

function startWorker(): Worker {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = () => started === worker && cancelJobs({ type: "downloadError" });
  started.onmessage = ({ data }: MessageEvent<RunEvent>) => {
    if (started !== worker) return;
    if (data.type === "crash" || data.type === "downloadError") return cancelJobs(data);
    jobs[0].onEvent(data);
    if (data.type !== "done") return;
    jobs.shift();
    runFirstJob();
  };
  return started;
}

async function runFirstJob() {
  const [job] = jobs;
  if (!job) return;
  const { signal } = controller;
  try {
    const isStarting = !worker;
    worker ??= startWorker();
    const [files] = await Promise.all([
      downloadFiles(job.filePaths.filter((path) => !writtenPaths.has(path))),
      isStarting && sendArchives(worker, job, signal),
    ]);
    if (signal.aborted) return;
    if (isStarting) job.onEvent({ type: "start" });
    worker.postMessage({ request: job.request, files } satisfies WorkerMessage);
    for (const path of job.filePaths) writtenPaths.add(path);
  } catch {
    if (!signal.aborted) cancelJobs({ type: "downloadError" });
  }
}

export function submitJob(job: Job) {
  if (jobs.push(job) === 1) runFirstJob();
}

/** Static hosts send no cross-origin isolation headers, so only termination interrupts Python. */
export function cancelJobs(reason: JobEvent = { type: "stop" }) {
  const cancelled = jobs;
  jobs = [];
  controller.abort();
  controller = new AbortController();
  worker?.terminate();
  worker = undefined;
  writtenPaths.clear();
  for (const job of cancelled) job.onEvent(reason);
}
