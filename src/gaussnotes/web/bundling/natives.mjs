// Adapts @stdlib as it is bundled. It includes polyfills of exp, log and typed arrays, and using
// the native ones instead halves what a figure downloads.
import { readFileSync } from "node:fs";

const MATH = "abs acos asin ceil cos exp expm1 floor log1p max min pow sin sqrt trunc".split(" ");
const ARRAYS = ["Float64", "Uint32", "Uint16", "Uint8"];

const NATIVES = new Map([
  ...MATH.map((name) => [`@stdlib/math-base-special-${name}`, `Math.${name}`]),
  ...ARRAYS.map((type) => [`@stdlib/array-${type.toLowerCase()}`, `${type}Array`]),
  ["@stdlib/math-base-special-ln", "Math.log"],
  ["@stdlib/utils-define-property", "Object.defineProperty"],
  ["debug", "() => () => {}"],
]);

/** The incomplete beta function stops at 1,000 terms, with no error. Shapes of 10¹⁰ need far more. */
function raiseTermLimit({ path }) {
  const source = readFileSync(path, "utf8");
  const contents = source.replace("'maxIter': 1000\n", "'maxIter': 1e6\n");
  if (contents === source) throw new Error(`${path} no longer sets maxIter to 1000.`);
  return { contents };
}

export const nativesPlugin = {
  name: "native functions in place of @stdlib's",
  setup(plugin) {
    plugin.onResolve({ filter: /^(@stdlib\/|debug$)/ }, ({ path }) =>
      NATIVES.has(path) ? { path, namespace: "native" } : undefined,
    );
    plugin.onLoad({ filter: /ibeta_fraction2\.js$/ }, raiseTermLimit);
    plugin.onLoad({ filter: /./, namespace: "native" }, ({ path }) => ({
      contents: `module.exports = ${NATIVES.get(path)}`,
    }));
  },
};
