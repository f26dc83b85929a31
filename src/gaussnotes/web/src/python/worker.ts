// The Web Worker. The page hands it the archives that start Python, again after each Stop.
import { loadPyodide } from "pyodide";
import { XzReadableStream } from "xz-decompress";
import { ARCHIVE_NAMES, type Archives, type RunEvent, type WorkerMessage } from "./protocol";
import { startSession } from "./runtime";

let latestProgress: RunEvent | undefined;

function emit(event: RunEvent) {
  if (event.type === "progress") latestProgress = event;
  postMessage(event);
}

const reportCrash = (error: unknown) => emit({ type: "crash", text: `${error}` });

const decompress = async (archive: Blob | Promise<Blob>, type = "") =>
  new Response(new XzReadableStream((await archive).stream()), {
    headers: { "Content-Type": type },
  });

/** Synchronous, because Python is within an `import`. On a failure, the page ends this worker. */
function downloadExtras(): ArrayBuffer {
  emit({ type: "download", loadedBytes: 0, totalBytes: 0 });
  const request = new XMLHttpRequest();
  try {
    request.open("GET", `extras.bin?${RUNTIME_VERSION}`, false);
    request.responseType = "arraybuffer";
    request.send();
  } finally {
    emit(request.status === 200 && latestProgress ? latestProgress : { type: "downloadError" });
  }
  return request.response;
}

async function start(archives: Archives) {
  // Pyodide has no option for supplying its WebAssembly, which it fetches with its library.
  const networkFetch = fetch;
  globalThis.fetch = async (url) =>
    `${url}`.endsWith(".wasm")
      ? decompress(archives.wasm, "application/wasm")
      : decompress(archives.stdlib);
  // If the browser rejects the WebAssembly, Pyodide only logs that, and waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...parameters) => {
    const instance = instantiateStreaming(...parameters);
    instance.catch(reportCrash);
    return instance;
  };
  const script = await (await decompress(archives.emscripten, "text/javascript")).blob();
  const pyodide = await loadPyodide({
    indexURL: new URL(".", location.href).href,
    lockFileContents: LOCK_FILE,
    createPyodideModule: (await import(URL.createObjectURL(script))).default,
  });
  globalThis.fetch = networkFetch;
  return startSession(pyodide, archives, downloadExtras, emit);
}

// bundling/python.mjs defines these. The lock file is Pyodide's list of packages, with none in it.
declare const LOCK_FILE: string;
declare const RUNTIME_VERSION: string;

const deliveries = Object.fromEntries(
  ARCHIVE_NAMES.map((name) => [name, Promise.withResolvers<Blob>()]),
);
const session = start(
  Object.fromEntries(ARCHIVE_NAMES.map((name) => [name, deliveries[name].promise])) as Archives,
);
session.catch(reportCrash);

addEventListener("message", async ({ data }: MessageEvent<WorkerMessage>) => {
  if ("archive" in data) return deliveries[data.name].resolve(data.archive);
  try {
    (await session)(data.request, data.files);
    emit({ type: "done" });
  } catch (error) {
    reportCrash(error);
  }
});
