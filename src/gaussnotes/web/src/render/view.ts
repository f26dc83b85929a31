// Updates the prerendered HTML to show a scene, changing only the parts that differ.
import { query, queryAll, setText } from "../dom";
import { getExtraMargin } from "../scales/linear";
import { haveSameStyles, type Panel, type Scene } from "../scene";
import { renderLayers, renderLegend } from "./svg";

const renderedParts = new WeakMap<Element, string[]>();

/** Path data are at the odd indices. */
const splitAtPathData = (markup: string) => markup.split(/ d="([^"]*)"/);

/** The prerendered markup, with its shapes self-closed as the renderers write them. */
const readMarkup = (element: Element) =>
  element.innerHTML.replace(/><\/(path|rect|line|stop)>/g, "/>");

/** Most updates change only path data, and setting `d` costs far less than parsing the markup. */
function setMarkup(element: Element, markup: string) {
  const previous = renderedParts.get(element) ?? splitAtPathData(readMarkup(element));
  const parts = splitAtPathData(markup);
  renderedParts.set(element, parts);
  if (previous.length !== parts.length || parts.some((p, i) => i % 2 === 0 && p !== previous[i])) {
    element.innerHTML = markup;
    return;
  }
  const paths = element.getElementsByTagName("path");
  for (let i = 1; i < parts.length; i += 2)
    if (parts[i] !== previous[i]) paths[i >> 1].setAttribute("d", parts[i]);
}

function showPanel(element: HTMLElement, panel: Panel, previous?: Panel) {
  const svg = query(element, ".sketch");
  const groups = queryAll<Element>(svg, ":scope > g");
  const layers = renderLayers(panel, element.id, previous);
  for (const group of groups.slice(layers.length)) group.remove();
  layers.forEach((layer, index) => {
    groups[index] ??= svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
    if (layer !== false) setMarkup(groups[index], layer);
  });
  element.style.setProperty("--gn-extra-margin", `${getExtraMargin(panel.layout.yaxis)}px`);
  svg.classList.toggle("gn-zoomed", !!panel.isZoomed);
  setText(query(element, ".gn-heading"), panel.title);
  if (!previous || !haveSameStyles(panel.data, previous.data))
    setMarkup(query(element, ".gn-legend"), renderLegend(panel, element.id));
}

export class View {
  private scene?: Scene;
  private readonly panels: HTMLElement[];
  private readonly readouts: HTMLElement[];
  private readonly notes: HTMLElement[];

  constructor(private readonly form: HTMLFormElement) {
    this.panels = queryAll(form, ".gn-panel");
    this.readouts = queryAll(form, ".gn-readouts > div");
    this.notes = queryAll(form, ".gn-note");
  }

  /** With `isPrerendered`, the panels already show `scene`, and are left as they are. */
  showScene(scene: Scene, isPrerendered: boolean) {
    const previous = this.scene;
    if (!previous) {
      this.showError("");
      this.form.classList.add("gn-ready");
    }
    scene.panels.forEach((panel, i) => {
      if (!isPrerendered && panel !== previous?.panels[i] && !panel.plotlyOnly)
        showPanel(this.panels[i], panel, previous?.panels[i]);
    });
    scene.readouts.forEach(({ label, text }, i) => {
      setText(query(this.readouts[i], "dt"), label);
      if (text === previous?.readouts[i].text) return;
      const output = query(this.readouts[i], "output");
      output.classList.toggle("gn-short", text.replaceAll(" ", "").length <= 8);
      output.classList.toggle("gn-scientific", /^\S+ × \S+$/.test(text));
      setText(output, text);
    });
    scene.notes.forEach(({ text, title, code }, i) => {
      setText(query(this.notes[i], "span"), text);
      if (!code) setText(query(this.notes[i], "strong"), title);
    });
    this.scene = scene;
  }

  /** An error clears every result, so that no stale value stays visible. */
  showError(message: string) {
    this.scene = undefined;
    setText(query(this.form, ".gn-error"), message);
    this.form.classList.toggle("gn-has-error", !!message);
    if (!message) return;
    for (const result of queryAll(this.form, ".gn-readouts output, .gn-note span"))
      setText(result, "");
  }

  announceReadouts() {
    const rows = this.scene?.readouts.map(({ label, text }) => `${label} ${text}`) ?? [];
    setText(query(this.form, ".gn-announcement"), rows.join("; "));
  }
}

/** Keeps each legend at its maximum height so far, or rewrapping would move a dragged slider. */
export function lockHeights(form: HTMLFormElement) {
  for (const element of queryAll(form, ".gn-legend, .gn-readouts"))
    element.style.minHeight = `${element.offsetHeight}px`;
}
