// Binds each row of a figure's form to a Control.
import { queryAll } from "../dom";
import type { Settings } from "../interpreter/program";
import { importModule } from "../modules";
import type { Scene } from "../scene";
import { createChoice } from "./choice";
import { createNumber, createSlider } from "./number";
import { createNumbers } from "./numbers";
import { bindPlayback } from "./play";

export type SetStatus = (message: string) => void;

export interface Control {
  name: string;
  /** Imports what `read` needs. Awaited once, before the first `read`. */
  load?(): Promise<unknown>;
  /** The current value. Throws InputError if there is none. */
  read(): Settings[string];
  /** The value for a URL. Pasted data have none, so that they stay private. */
  serialize?(): string;
  /** Sets a value from a URL, and returns whether it was valid. */
  deserialize?(text: string): boolean;
  /** Sees each scene before it is drawn, and may replace it. */
  project?(scene: Scene): Scene;
}

type Factory = (row: HTMLElement, setStatus: SetStatus) => Control | Promise<Control> | undefined;

const FACTORIES: Record<string, Factory> = {
  "gn-slider": createSlider,
  "gn-number": createNumber,
  "gn-seed": createNumber,
  "gn-choice": createChoice,
  "gn-numbers": createNumbers,
  "gn-points": async (row) =>
    new (await importModule("points", () => import("./points/points"))).PointsControl(row),
  "gn-playable": bindPlayback,
};

/** Whether every field still has the value that the build gave it. */
export function hasDefaultValues(form: HTMLFormElement): boolean {
  const isDefault = (field: HTMLInputElement) => {
    if (field.type === "radio") return field.checked === field.defaultChecked;
    // A browser writes a slider's value in its own notation.
    if (field.type === "range") return +field.value === +field.defaultValue;
    return field.value === field.defaultValue;
  };
  return (
    queryAll<HTMLInputElement>(form, "input, textarea").every(isDefault) &&
    queryAll<HTMLSelectElement>(form, "select").every(
      ({ selectedOptions }) => selectedOptions[0]?.defaultSelected,
    )
  );
}

export async function createControls(form: HTMLFormElement, setStatus: SetStatus) {
  const controls = queryAll(form, ".gn-control").flatMap((row) =>
    [...row.classList].map((name) => FACTORIES[name]?.(row, setStatus)),
  );
  return (await Promise.all(controls)).filter((control) => !!control);
}
