// Puts figures that Python has rendered into the page.

const parseHtml = (html: string) => new DOMParser().parseFromString(html, "text/html");

/** The page inlines only the rules for its own formulas, and a new label may need others. */
function loadAllMathStyles() {
  const style = document.querySelector<HTMLElement>("style[data-href$='katex.css']");
  if (!style) return;
  const link = document.createElement("link");
  style.after(Object.assign(link, { rel: "stylesheet", href: style.dataset.href }));
  delete style.dataset.href;
}

/** A page that was published with no figure has not loaded their script. */
export function createFigure(html: string): Element {
  loadAllMathStyles();
  if (!customElements.get("gn-live")) import(`${new URL("../figures.js", import.meta.url)}`);
  return parseHtml(html).querySelector("figure") as Element;
}

/** Gives `figure` the drawing and the controls of `replacement`, and keeps its caption. */
export function replaceFigure(figure: Element, replacement: Element) {
  const getParts = (parent: Element) => parent.querySelectorAll(":scope > :not(figcaption)");
  for (const part of getParts(figure)) part.remove();
  figure.prepend(...getParts(document.importNode(replacement, true)));
}

/** The figure as it was published. The one in the page has been changed by its controls. */
export async function fetchPublishedFigure(id: string): Promise<Element> {
  const response = await fetch(location.pathname, { cache: "force-cache" });
  const figure = parseHtml(await response.text()).getElementById(id);
  if (!figure) throw new Error(`The page has no figure ${id}.`);
  return figure;
}
