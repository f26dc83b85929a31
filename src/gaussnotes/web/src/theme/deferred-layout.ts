// Decides which blocks the rules in deferred-layout.css apply to.

const ELEMENTS_PER_FRAME = 1500;
const FIGURE_STARTUP_FRAMES = 3;
const { dataset } = document.documentElement;

function waitForPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** For a jump within the page, whose target must be displayed. */
export function layOutAllBlocks(): void {
  if (dataset.layout === "first-paint") dataset.layout = "batches";
  for (const block of document.querySelectorAll("[data-deferred]")) {
    block.removeAttribute("data-deferred");
  }
}

/** Splits `blocks` into runs that take about equally long to lay out. */
function* splitIntoBatches(blocks: Element[]): Generator<Element[]> {
  let batch: Element[] = [];
  let elementCount = 0;
  for (const block of blocks) {
    batch.push(block);
    elementCount += block.matches("details") ? 1 : block.getElementsByTagName("*").length;
    if (elementCount < ELEMENTS_PER_FRAME) continue;
    yield batch;
    [batch, elementCount] = [[], 0];
  }
  yield batch;
}

/** Displays, in batches, the blocks that were omitted from the first paint. */
export async function layOutDeferredBlocks(): Promise<void> {
  // The first figure's controls come first.
  for (let frame = 0; frame < FIGURE_STARTUP_FRAMES; frame++) await waitForPaint();
  const blocks = [...document.querySelectorAll("article > *")];
  const isFirstPaint = dataset.layout === "first-paint";
  const { deferred = [], displayed = [] } = Object.groupBy(blocks, (block) =>
    isFirstPaint && !block.checkVisibility() ? "deferred" : "displayed",
  );
  const observations = [skipWhenOffscreen(displayed)];
  for (const block of deferred) block.toggleAttribute("data-deferred");
  if (isFirstPaint) dataset.layout = "batches";
  for (const batch of splitIntoBatches(deferred)) {
    for (const block of batch) {
      block.removeAttribute("data-deferred");
      block.toggleAttribute("data-measuring");
    }
    await waitForPaint();
    observations.push(skipWhenOffscreen(batch));
  }
  await Promise.all(observations);
  dataset.layout = "done";
}

/** `content-visibility` causes no layout shift only if it is first applied off screen, to a block
 * that is laid out in its fonts. Resolves when each of `blocks` has been observed once. */
async function skipWhenOffscreen(blocks: Element[]): Promise<void> {
  await document.fonts.ready;
  if (!blocks.length) return;
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          target.removeAttribute("data-measuring");
          if (isIntersecting) continue;
          target.toggleAttribute("data-skippable");
          observer.unobserve(target);
        }
        resolve();
      },
      { rootMargin: "50%" },
    );
    for (const block of blocks) observer.observe(block);
  });
}
