// The Numbers control: a textarea of typed or pasted data.
import { query, setText } from "../dom";
import { importModule } from "../modules";
import { InputError } from "../scene";
import type { Control } from "./controls";

const MAX_LINE_COUNT = 2000;
const MAX_PLAIN_LENGTH = 1000;

/** A browser takes seconds to lay out very many lines, so their line breaks are shown as ¶. */
function collapseLongColumns(textarea: HTMLTextAreaElement) {
  const isLong = (text: string) => text.split("\n", MAX_LINE_COUNT).length === MAX_LINE_COUNT;
  const collapse = (text: string) => text.replace(/\r?\n/g, " ¶ ");
  textarea.addEventListener("beforeinput", (event) => {
    if (!event.data || !isLong(event.data)) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = textarea;
    textarea.setRangeText(collapse(event.data), selectionStart, selectionEnd, "end");
    textarea.dispatchEvent(new Event("input", { bubbles: true }));
  });
  textarea.addEventListener("input", () => {
    if (isLong(textarea.value)) textarea.value = collapse(textarea.value);
  });
}

/** Reads numbers that have only one meaning, so that a small box need not load the table parser. */
function parsePlainList(text: string): number[] | undefined {
  if (text.length > MAX_PLAIN_LENGTH) return;
  const tokens = text.replace(/^ +|,? *$/g, "").split(text.includes(",") ? ", " : " ");
  // Three digits in a row could be thousands, and are left to the parser.
  const isPlain = tokens.every((token) => /^-?(0|[1-9]\d?)(\.\d{1,2})?$/.test(token));
  return isPlain ? tokens.map(Number) : undefined;
}

export function createNumbers(row: HTMLElement): Control {
  const textarea = query<HTMLTextAreaElement>(row, "textarea");
  const summary = query(row, ".gn-read");
  let readTable: Control["read"] | undefined;
  let loading: Promise<void> | undefined;
  let loadError = "";
  const loadParser = () =>
    (loading ??= importModule("pasted", () => import("./pasted")).then(({ bindTable }) => {
      readTable = bindTable(row);
    }));
  collapseLongColumns(textarea);
  return {
    name: textarea.name,
    load: async () =>
      (row.querySelector("[type=file]") || !parsePlainList(textarea.value)) && loadParser(),
    read() {
      if (readTable) return readTable();
      const values = parsePlainList(textarea.value);
      setText(summary, values ? `Read ${values.length} value${values.length > 1 ? "s" : ""}.` : "");
      if (values) return values;
      if (!loading)
        loadParser()
          .catch(() => {
            loadError = "The part that reads this text didn’t load. Reload the page.";
          })
          .then(() => textarea.dispatchEvent(new Event("input", { bubbles: true })));
      throw new InputError(loadError || "Reading…");
    },
  };
}
