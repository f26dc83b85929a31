// Bundles the TypeScript for its two targets: QuickJS inside Python, and the browser.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { compileCss, SCRIPT_TARGETS } from "./bundling/browsers.mjs";
import { buildMathFonts } from "./bundling/fonts.mjs";
import { buildFigureRuntime } from "./bundling/modules.mjs";
import { nativesPlugin } from "./bundling/natives.mjs";
import { collectNotices } from "./bundling/notices.mjs";
import { plotlyOptions } from "./bundling/plotly.mjs";
import { buildPythonScripts } from "./bundling/python.mjs";

process.chdir(dirname(fileURLToPath(import.meta.url)));
const ENGINE_DIRECTORY = resolve("../bundles");
const ASSETS_DIRECTORY = resolve("../theme/assets/gaussnotes");

/** Replaces a file atomically and only if it differs, so a preview never reads a partial file. */
function writeIfChanged(path, contents) {
  if (existsSync(path) && readFileSync(path).equals(contents)) return;
  const temporaryPath = join(dirname(path), `.${process.pid}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporaryPath, contents);
  renameSync(temporaryPath, path);
}

function removeStaleScripts(directory, outputs) {
  for (const name of readdirSync(directory)) {
    const path = join(directory, name);
    if (name.endsWith(".js") && !outputs.has(path)) rmSync(path, { force: true });
  }
}

const fonts = await buildMathFonts();
const splitFontsPlugin = {
  name: "KaTeX's stylesheet, with its fonts split",
  setup: (plugin) =>
    plugin.onLoad({ filter: /katex\.min\.css$/ }, () => ({ contents: fonts.css, loader: "css" })),
};

const sharedOptions = {
  absWorkingDir: process.cwd(),
  bundle: true,
  minify: true,
  target: "es2022",
  charset: "utf8",
  write: false,
  metafile: true,
};
const browserOptions = {
  ...sharedOptions,
  target: SCRIPT_TARGETS,
  outdir: ASSETS_DIRECTORY,
  format: "esm",
  // V8 then compiles each function as the file streams in, and not on the main thread at first call.
  banner: { js: "//# allFunctionsCalledOnLoad" },
  external: ["*.woff2"],
  plugins: [nativesPlugin, splitFontsPlugin],
};
const builds = await Promise.all([
  build({
    ...sharedOptions,
    entryPoints: ["src/engine/*.ts"],
    outdir: ENGINE_DIRECTORY,
    globalName: "bundle",
    plugins: [nativesPlugin],
  }),
  buildFigureRuntime(browserOptions),
  buildPythonScripts(sharedOptions),
  // One request each. Other themes get content.js and content.css, which the first three include.
  build({
    ...browserOptions,
    entryPoints: [
      "src/theme/theme.ts",
      "src/theme/katex.css",
      "src/theme/site.css",
      "src/theme/content.ts",
      "src/theme/content.css",
      "src/theme/search/search.ts",
      "src/questions/questions.ts",
    ],
    entryNames: "[name]",
    external: [...browserOptions.external, "./search.js"],
  }),
  build({ ...sharedOptions, ...plotlyOptions, outdir: ASSETS_DIRECTORY }),
]);

const inputPaths = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const outputs = new Map([
  ...builds
    .flatMap(({ outputFiles }) => outputFiles)
    .map((file) => [file.path, file.path.endsWith(".css") ? compileCss(file) : file.contents]),
  ...[...fonts.files].map(([path, font]) => [join(ASSETS_DIRECTORY, path), font]),
  [join(ASSETS_DIRECTORY, "NOTICES.txt"), Buffer.from(collectNotices(inputPaths))],
]);
for (const [path, contents] of outputs) writeIfChanged(path, contents);
for (const directory of [ENGINE_DIRECTORY, ASSETS_DIRECTORY])
  removeStaleScripts(directory, outputs);
