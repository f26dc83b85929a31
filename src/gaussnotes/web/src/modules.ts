// The parts of the figure runtime that load on demand.

type Modules = Record<string, unknown>;

/** The module that partials/preloads.html has imported as `name`, or else the result of `load`.
 * Even for a preloaded file, `import()` takes several tasks, each behind the parsing of the page. */
export async function importModule<Module>(name: string, load: () => Promise<Module>) {
  // The page's script runs after this runtime, within the same task.
  await Promise.resolve();
  const { gaussnotesModules } = globalThis as { gaussnotesModules?: Modules };
  return (gaussnotesModules?.[name] as Module | undefined) ?? load();
}
