// A figure's settings in a URL: ?power.alpha=0.01&power.n=4#fig-power
import { query } from "../dom";
import type { Control } from "./controls";

const getPrefix = (figureId: string) => `${figureId.replace(/^fig-/, "")}.`;
const getKey = (figureId: string, { name }: Control) => getPrefix(figureId) + name;

export const hasSettingsInUrl = (figureId: string) =>
  [...new URLSearchParams(location.search).keys()].some((key) =>
    key.startsWith(getPrefix(figureId)),
  );

export function buildLink(figureId: string, controls: Control[]): string {
  const url = new URL(`#${figureId}`, location.origin + location.pathname);
  for (const control of controls)
    if (control.serialize) url.searchParams.set(getKey(figureId, control), control.serialize());
  return url.href;
}

/** Makes the page's URL hold those of the figure's settings that differ from their defaults. */
export function updateUrl(form: HTMLFormElement, figureId: string, controls: Control[]) {
  const url = new URL(location.href);
  for (const control of controls) {
    const text = control.serialize?.();
    if (text === undefined) continue;
    const selector = `.gn-control [name="${control.name}"]:is([checked], :not([type=radio]))`;
    const isDefault = text === query<HTMLInputElement>(form, selector).defaultValue;
    if (isDefault) url.searchParams.delete(getKey(figureId, control));
    else url.searchParams.set(getKey(figureId, control), text);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/** Sets the controls from the page's URL. Returns the names of those whose values are invalid. */
export function restoreFromUrl(figureId: string, controls: Control[]): string[] {
  const parameters = new URLSearchParams(location.search);
  const rejected = controls.filter((control) => {
    const text = parameters.get(getKey(figureId, control));
    return text !== null && !control.deserialize?.(text);
  });
  return rejected.map((control) => control.name);
}
