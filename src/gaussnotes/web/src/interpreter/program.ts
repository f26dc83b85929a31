// Interprets a traced program: settings in, scene out.
import { importModule } from "../modules";
import { InputError, type Scene } from "../scene";
import { array, assert, type NDArray, type Primitive, scalar } from "./arrays";
import { Computed } from "./computed";
import { format } from "./formatting";
import type { Program, Step, Variant } from "./ir";
import { primitives } from "./primitives";

export type { Program };
export type Settings = Record<string, number | string | number[] | number[][]>;

const MODULE_LOADERS = { special: () => import("./special"), extended: () => import("./extended") };

/** A number, or a list in which each row of a 2-D array ends in a null. */
function toJson({ data, shape }: NDArray) {
  if (!shape.length) return data[0];
  const values: (number | null)[] = [];
  const width = shape[1] ?? 0;
  for (let i = 0; i < data.length; i++) {
    values.push(data[i]);
    if (width && (i + 1) % width === 0) values.push(null);
  }
  return values;
}

/** Reusing an unchanged scalar, such as an axis limit, skips the steps that depend on it. */
const reuseScalar = (result: NDArray, previous?: NDArray) =>
  previous && !result.shape.length && Object.is(result.data[0], previous.data[0])
    ? previous
    : result;

/** Download the modules that `program` needs, and create its interpreter. */
export async function loadInterpreter(program: Program) {
  const modules = await Promise.all(
    program.modules.map((name) => importModule<{ primitives: object }>(name, MODULE_LOADERS[name])),
  );
  const table = Object.assign({}, primitives, ...modules.map((module) => module.primitives));
  return createInterpreter(program, table);
}

/** A function from settings to a scene. The unchanged parts of a scene keep their identity. */
export function createInterpreter({ steps, variants }: Program, table: Record<string, Primitive>) {
  const nodes: Computed[] = [];
  const scenes = new Map<Variant, Computed>();
  const inputs: [name: string, node: Computed][] = [];

  function compileStep(step: Step): Computed {
    if (!Array.isArray(step)) return new Computed([], () => scalar(+step));
    if (step[0] === "constant") return new Computed([], () => array(step[1].map(Number), step[2]));
    if (step[0] === "input") {
      const setting = new Computed([], () => undefined);
      inputs.push([step[1], setting]);
      return new Computed([setting], ([value]) =>
        Array.isArray(value)
          ? array(value.flat(), [value.length, ...step[2]])
          : scalar(value as number),
      );
    }
    const [name, offsets, ...attributes] = step;
    return new Computed(
      offsets.map((offset) => nodes[nodes.length - offset]),
      (operands, previous) =>
        reuseScalar(table[name](operands as NDArray[], ...attributes), previous as NDArray),
    );
  }

  function compileTemplate(item: unknown): Computed {
    if (!item || typeof item !== "object") return new Computed([], () => item);
    const combine = (parts: unknown[], compute: (values: unknown[]) => unknown) =>
      new Computed(parts.map(compileTemplate), compute);
    if (Array.isArray(item)) return combine(item, (values) => values);
    const { $, $join, $either, $format } = item as Record<string, unknown[]> & { $?: number };
    if ($ !== undefined) return new Computed([nodes[$]], ([value]) => toJson(value as NDArray));
    if ($join) return combine($join, (parts) => parts.join(""));
    if ($either) return combine($either, ([condition, yes, no]) => (condition !== 0 ? yes : no));
    if ($format) return combine($format, (parts) => format(...(parts as [number, string, number])));
    const keys = Object.keys(item);
    return combine(Object.values(item), (values) =>
      Object.fromEntries(keys.map((key, i) => [key, values[i]])),
    );
  }

  const isTrue = (index: number) => !(nodes[index].get() as NDArray).data.includes(0);

  for (const step of steps) nodes.push(compileStep(step));
  return (settings: Settings) => {
    for (const [name, node] of inputs) node.set(settings[name]);
    const getSetting = (key: string) => {
      const [name, property] = key.split(".");
      return `${property ? (settings[name] as number[]).length : settings[name]}`;
    };
    const variant = variants.find(
      ({ when, guards = [] }) =>
        Object.keys(when).every((key) => getSetting(key) === when[key]) &&
        guards.every(([index, expected]) => isTrue(index) === expected),
    ) as Variant;
    assert(!!variant, "choose a value that the slider itself can reach");
    for (const [index, message] of variant.requirements)
      if (!isTrue(index)) throw new InputError(message);
    if (!scenes.has(variant)) scenes.set(variant, compileTemplate(variant.scene));
    return scenes.get(variant)?.get() as Scene;
  };
}
