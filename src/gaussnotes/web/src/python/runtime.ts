// Starts Python in a loaded Pyodide.
import type { PyodideAPI } from "pyodide";
import type { PyBuffer } from "pyodide/ffi";
import { elementary, type ScalarFunction } from "../interpreter/elementary";
import { special } from "../interpreter/special";
import type { Archives, CourseFiles, Request, RunEvent } from "./protocol";

type Bundle = Record<string, (...values: unknown[]) => unknown>;

const BOOTSTRAP = `
import io, site, zipfile
from compression import zstd

def unpack(archive):
    content = zstd.decompress(archive.to_bytes())
    zipfile.ZipFile(io.BytesIO(content)).extractall(site.getsitepackages()[0])

unpack(archives.numpy)
unpack(archives.library)
from _extra_modules import NAMES
from gaussnotes.playground.bootstrap import create_session
create_session(host, NAMES, lambda: unpack(archives.downloadExtras()))
`;

/** The JavaScript that playground/bootstrap.py calls. */
function createHost(pyodide: PyodideAPI, emit: (event: RunEvent) => void) {
  const functions: Record<string, ScalarFunction> = { ...elementary, ...special };
  const bundles: Record<string, Bundle> = {};
  return {
    specialNames: Object.keys(functions),

    /** `operands` holds one row for each argument, and each row is as long as `result`. */
    applySpecial(name: string, operands: PyBuffer, result: PyBuffer) {
      const [input, output] = [operands.getBuffer("f64"), result.getBuffer("f64")];
      const count = output.data.length;
      const values: number[] = new Array(count && input.data.length / count);
      for (let i = 0; i < count; i++) {
        for (let k = 0; k < values.length; k++) values[k] = input.data[k * count + i] as number;
        output.data[i] = Number(functions[name](...values));
      }
      input.release();
      output.release();
    },

    callBundle(path: string, name: string, json: string) {
      const read = () => pyodide.FS.readFile(path, { encoding: "utf8" });
      bundles[path] ??= new Function(`${read()};return bundle`)();
      return JSON.stringify(bundles[path][name](...JSON.parse(json)));
    },

    emit: (json: string) => emit(JSON.parse(json)),
  };
}

/** Returns a function that runs a request to its end, and passes each event to `emit`. */
export async function startSession(
  pyodide: PyodideAPI,
  { numpy, library }: Archives,
  downloadExtras: () => ArrayBuffer,
  emit: (event: RunEvent) => void,
) {
  const readArchive = async (archive: Blob | Promise<Blob>) => (await archive).arrayBuffer();
  const archives = { numpy: await readArchive(numpy), library: await readArchive(library) };
  const globals = pyodide.toPy({});
  globals.set("archives", { ...archives, downloadExtras });
  globals.set("host", createHost(pyodide, emit));
  const session = pyodide.runPython(BOOTSTRAP, { globals });
  return (request: Request, files: CourseFiles) => {
    for (const [path, content] of Object.entries(files)) {
      pyodide.FS.mkdirTree(`/course/${path}`.replace(/\/[^/]*$/, ""));
      pyodide.FS.writeFile(`/course/${path}`, content);
    }
    session.handle_request(JSON.stringify(request));
  };
}
