// Bundles the editor and the worker. python_runtime.py packs the archives that go beside them.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { nativesPlugin } from "./natives.mjs";

/** Outside the theme, so that only a site with runnable code gets a copy. */
const OUTPUT_DIRECTORY = "../bundles/python";

export function buildPythonScripts(sharedOptions) {
  const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
  return build({
    ...sharedOptions,
    entryPoints: ["src/python/page.ts", "src/python/worker.ts"],
    outdir: resolve(OUTPUT_DIRECTORY),
    format: "esm",
    external: ["node:*", "ws"],
    define: {
      LOCK_FILE: JSON.stringify(JSON.stringify({ info, packages: {} })),
      RUNTIME_VERSION: JSON.stringify(readFileSync(`${OUTPUT_DIRECTORY}/version.txt`, "utf8")),
    },
    plugins: [nativesPlugin],
  });
}

/** Pyodide's npm package has no licence file, and the Python packages come from PyPI. */
export const PYTHON_NOTICE_PATHS = [
  "bundling/pyodide-notices.txt",
  `${OUTPUT_DIRECTORY}/licences.txt`,
];
