// The figure runtime. <gn-live> is the form's last child, so the form is parsed when it connects.
import { type Control, createControls, hasDefaultValues } from "./controls/controls";
import { buildLink, hasSettingsInUrl, restoreFromUrl, updateUrl } from "./controls/link";
import { query, setText } from "./dom";
import { loadInterpreter } from "./interpreter/program";
import { importModule } from "./modules";
import type { PlotlyOverlay } from "./render/plotly/overlay";
import { needsExtensions, registerExtensions } from "./render/registry";
import { lockHeights, View } from "./render/view";
import { InputError, type Scene } from "./scene";

const ANNOUNCE_DELAY_MS = 700;
/** Safari throws if a page replaces its URL more than 100 times in 30 seconds. */
const URL_DEBOUNCE_MS = 400;
const LAZY_PARTS = "[data-special], [data-extended], [data-extensions], .gn-points, [type=file]";
const PLOTLY_FAILED = "Zoom didn’t load. The controls still work.";
const requestIdle = window.requestIdleCallback ?? setTimeout;

const loadExtensions = () =>
  importModule("extensions", () => import("./render/extensions")).then(registerExtensions);

class FigureElement extends HTMLElement {
  private form!: HTMLFormElement;
  private figureId!: string;
  private view!: View;
  private controls: Control[] = [];
  private controlsReady!: Promise<void>;
  private overlay?: PlotlyOverlay;
  private scene?: Scene;
  private computeScene?: () => Scene;
  private loading?: Promise<void>;
  /** Whether the first scene is still to come, and will be the one that the build rendered. */
  private isPristine = false;
  private frameRequest = 0;
  private announceTimer = 0;
  private urlTimer = 0;

  private readonly viewportObserver = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      this.viewportObserver.disconnect();
      this.update();
      const hasMouse = matchMedia("(hover: hover) and (pointer: fine)").matches;
      if (hasMouse || this.form.querySelector(".gn-placeholder")) requestIdle(() => this.mount());
    },
    { rootMargin: "300px" },
  );

  connectedCallback() {
    if (!this.form) this.initialize();
    this.viewportObserver.observe(this.form);
  }

  disconnectedCallback() {
    this.viewportObserver.disconnect();
    this.overlay?.dispose();
    this.overlay = undefined;
  }

  private initialize() {
    const form = this.closest("form") as HTMLFormElement;
    this.form = form;
    this.figureId = (form.closest("figure") as HTMLElement).id;
    this.view = new View(form);
    this.controlsReady = this.bindControls();
    for (const type of ["input", "reset"]) form.addEventListener(type, () => this.handleInput());
    for (const type of ["pointerdown", "focusin"])
      form.addEventListener(type, () => lockHeights(form));
    form.addEventListener("click", (event) => this.handleClick(event.target as HTMLElement));
    // The reader may have changed a control before this script loaded.
    this.isPristine = hasDefaultValues(form) && !hasSettingsInUrl(this.figureId);
    if (!this.isPristine) this.update();
    // Its modules are preloaded, but each import would wait behind the parsing of the page.
    else if (document.querySelector("gn-live") === this && form.querySelector(LAZY_PARTS))
      this.update();
  }

  private async bindControls() {
    this.controls = await createControls(this.form, (message) => this.setStatus(message));
    const rejected = restoreFromUrl(this.figureId, this.controls);
    if (rejected.length)
      this.setStatus(`Ignored from the link, as not allowed: ${rejected.join(", ")}.`);
  }

  /** Imports the modules that this figure needs beyond the common runtime. */
  private async loadProgram() {
    const [interpret] = await Promise.all([
      loadInterpreter(JSON.parse(this.dataset.program as string)),
      this.controlsReady.then(() => Promise.all(this.controls.map((control) => control.load?.()))),
      this.form.querySelector("[data-extensions]") && loadExtensions(),
    ]);
    this.computeScene = () =>
      interpret(Object.fromEntries(this.controls.map((control) => [control.name, control.read()])));
  }

  private handleInput() {
    this.isPristine = false;
    this.setStatus("");
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      this.update();
      this.debounceUrlUpdate();
    });
    clearTimeout(this.announceTimer);
    this.announceTimer = setTimeout(() => this.view.announceReadouts(), ANNOUNCE_DELAY_MS);
  }

  /** Only at the start and the end of a drag: for each new URL, a browser reloads the icon. */
  private debounceUrlUpdate() {
    const write = () => this.isConnected && updateUrl(this.form, this.figureId, this.controls);
    if (!this.urlTimer) write();
    clearTimeout(this.urlTimer);
    this.urlTimer = setTimeout(() => {
      this.urlTimer = 0;
      write();
    }, URL_DEBOUNCE_MS);
  }

  private async update(): Promise<void> {
    try {
      this.loading ??= this.loadProgram();
      if (!this.computeScene) await this.loading;
      const scene = this.computeScene?.() as Scene;
      if (needsExtensions(scene)) {
        await loadExtensions();
        return this.update();
      }
      this.scene = scene;
      this.render();
    } catch (error) {
      this.scene = undefined;
      const isInputError = error instanceof InputError;
      this.view.showError(isInputError ? error.message : "This figure stopped. Reload the page.");
      if (!isInputError) throw error;
    } finally {
      this.overlay?.invalidate();
    }
  }

  private render() {
    let { scene } = this;
    if (!scene) return;
    for (const stage of [this.overlay, ...this.controls]) scene = stage?.project?.(scene) ?? scene;
    this.view.showScene(scene, this.isPristine && hasDefaultValues(this.form));
    this.isPristine = false;
  }

  private setStatus(message: string) {
    setText(query(this.form, ".gn-status"), message);
  }

  private async mount(showsToolbar = false) {
    try {
      const { loadPlotly, PlotlyOverlay } = await import("./render/plotly/overlay");
      const plotly = await loadPlotly(import.meta.url);
      if (!this.isConnected) return;
      this.overlay ??= new PlotlyOverlay(plotly, this.form, this.figureId, () => this.render());
      if (showsToolbar) this.overlay.showToolbar();
      if (query(this.form, ".gn-status").textContent === PLOTLY_FAILED) this.setStatus("");
    } catch {
      this.setStatus(PLOTLY_FAILED);
    }
    this.render();
  }

  private handleClick(target: HTMLElement) {
    const { action } = target.dataset;
    if (action === "link") this.copyLink();
    if (action === "plotly") this.mount(true);
    // Where there are draggable points, a tap on the plot edits them instead.
    else if (!this.overlay && target.closest(".gn-panel:not(.gn-editable)"))
      this.mount(!matchMedia("(hover: hover)").matches);
  }

  private async copyLink() {
    const link = buildLink(this.figureId, this.controls);
    const hasData = this.controls.some((control) => !control.serialize);
    const caveat = hasData ? " It leaves out your data." : "";
    try {
      await navigator.clipboard.writeText(link);
      this.setStatus(`Link copied.${caveat}`);
    } catch {
      history.replaceState(history.state, "", `#${this.figureId}`);
      this.setStatus(`Copy the link from the address bar.${caveat}`);
    }
  }
}

customElements.define("gn-live", FigureElement);
