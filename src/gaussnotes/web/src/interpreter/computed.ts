// A memoised value in a dependency graph: a change visits only the values that depend on it.
// Both traversals use a stack, because an unrolled loop is too deep for recursion.

export class Computed {
  private value: unknown;
  private isStale = true;
  private sourceValues?: unknown[];
  private readonly dependents: Computed[] = [];

  /** `compute` receives the sources' values and its previous result. */
  constructor(
    private readonly sources: Computed[],
    private readonly compute: (values: unknown[], previous: unknown) => unknown,
  ) {
    for (const source of sources) source.dependents.push(this);
  }

  /** Replaces the value of a node that has no sources. */
  set(value: unknown) {
    if (Object.is(value, this.value)) return;
    const stack = [...this.dependents];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (node.isStale) continue;
      node.isStale = true;
      for (let i = 0; i < node.dependents.length; i++) stack.push(node.dependents[i]);
    }
    [this.value, this.isStale] = [value, false];
  }

  get(): unknown {
    const stack: Computed[] = this.isStale ? [this] : [];
    while (stack.length) {
      const depth = stack.length;
      const node = stack[depth - 1];
      if (node.isStale) {
        const { sources } = node;
        for (let i = 0; i < sources.length; i++) if (sources[i].isStale) stack.push(sources[i]);
        if (stack.length > depth) continue;
        node.update();
      }
      stack.pop();
    }
    return this.value;
  }

  private update() {
    const { sources, sourceValues } = this;
    const values: unknown[] = [];
    let hasChanged = !sourceValues;
    for (let i = 0; i < sources.length; i++) {
      values.push(sources[i].value);
      hasChanged ||= !Object.is(values[i], sourceValues?.[i]);
    }
    if (hasChanged) this.value = this.compute(values, this.value);
    this.sourceValues = values;
    this.isStale = false;
  }
}
