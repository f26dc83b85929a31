// The controls that have a number input: Slider, Number and Seed.
import { query, setText } from "../dom";
import { InputError } from "../scene";
import type { Control } from "./controls";

function setIfValid(input: HTMLInputElement, text: string): boolean {
  const previous = input.value;
  input.value = text;
  const { valid } = input.validity;
  if (!valid) input.value = previous;
  return valid;
}

const describeConstraint = ({ min, max, step }: HTMLInputElement) =>
  `Type a ${step === "any" ? "" : "whole "}number${min ? ` from ${min} to ${max}` : ""}.`;

function getLabelText(row: HTMLElement) {
  const label = query(row, "label").cloneNode(true) as HTMLElement;
  // KaTeX writes each formula twice: as MathML and as HTML.
  for (const math of label.querySelectorAll("math")) math.remove();
  return label.textContent;
}

/** The row's number input, and a function that shows a message beside it until the next input. */
function bindNumberInput(row: HTMLElement) {
  const input = query<HTMLInputElement>(row, "[type=number]");
  const message = query(row, ".gn-input-error");
  const clearMessage = () => setText(message, "");
  const setMessage = (text: string) => {
    setText(message, text);
    for (const type of ["input", "reset"])
      input.form?.addEventListener(type, clearMessage, { capture: true, once: true });
  };
  // A number input silently drops other characters, so that “−1,5” would become 15.
  input.addEventListener("beforeinput", (event) => {
    const { data } = event;
    if (!data || /^[\d\s.e+-]*$/i.test(data)) return;
    event.preventDefault();
    const normalized = data.replace(/,/g, ".").replace(/[−–]/g, "-").trim();
    if (/(^|\D)[1-9]\d{0,2},\d{3}(?!\d)/.test(data))
      setMessage(`“${data}” could be thousands or a decimal. Drop the comma, or write a point.`);
    else if (!/^[\de+-]*\.?[\de+-]*$/i.test(normalized)) setMessage(`“${data}” is not a number.`);
    else document.execCommand("insertText", false, normalized);
  });
  return { input, setMessage };
}

export function createSlider(row: HTMLElement): Control {
  const range = query<HTMLInputElement>(row, "[type=range]");
  const { input, setMessage } = bindNumberInput(row);
  // The slider may have been moved before this script loaded.
  if (+range.value !== +range.defaultValue) input.value = range.value;
  // The range rounds to its step, so the exact value is kept apart.
  let value: string;
  // The value before the current edit. Typing 150 passes through 1 and 15, which must not stay.
  let committed: string;
  const commit = (text: string) => {
    committed = value = range.value = input.value = text;
  };
  commit(input.validity.valid ? input.value : range.value);
  range.addEventListener("input", () => {
    committed = value = input.value = range.value;
  });
  input.addEventListener("input", () => {
    value = range.value = input.validity.valid ? input.value : committed;
    if (input.validity.rangeOverflow && +input.value > 0) setMessage(describeConstraint(input));
  });
  for (const type of ["change", "blur"])
    input.addEventListener(type, () => {
      if (!input.validity.valid) setMessage(describeConstraint(input));
      commit(value);
    });
  range.form?.addEventListener("reset", () => commit(input.defaultValue));
  return {
    name: range.name,
    read: () => +value,
    serialize: () => value,
    deserialize(text) {
      const isValid = setIfValid(input, text);
      commit(input.value);
      return isValid;
    },
  };
}

export function createNumber(row: HTMLElement): Control {
  const { input } = bindNumberInput(row);
  row.querySelector("[data-action=draw]")?.addEventListener("click", () => {
    input.value = String((Math.floor(Math.abs(+input.value)) + 1) % (+input.max + 1));
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  });
  return {
    name: input.name,
    read() {
      if (input.validity.valid) return +input.value;
      const label = getLabelText(row);
      throw new InputError(`“${label}” is empty or not allowed. ${describeConstraint(input)}`);
    },
    serialize: () => input.value,
    deserialize: (text) => setIfValid(input, text),
  };
}
