/** Follows what one file imports, through any re-exports, to the changed files that define it. */
import { remember } from "../base/caching.ts";
import { type Codebase, isUse, type Link, pickerOf } from "./codebase.ts";

/** What one unchanged file takes from the changed ones. */
export interface Reach {
  /** The changed files that it imports itself. */
  readonly direct: Set<string>;
  /** Each changed file that it reaches by any way, to the top-level names that it uses there. */
  readonly uses: Map<string, Set<string>>;
}

/** Each changed file to the names that it offers, or did before: an importer may still ask. */
export type ChangedNames = ReadonlyMap<string, ReadonlySet<string>>;

/** One importer's walk. */
interface Walk extends Reach {
  readonly words: Iterable<string>;
  readonly seen: Set<string>;
}

export class Tracer {
  readonly #conduitsOf: (link: Link) => readonly string[];
  readonly #reexports = new Map<string, Link[]>();

  /** @param conduits The changed files, and those that pass something of theirs on; all parsed. */
  constructor(
    private readonly code: Codebase,
    private readonly changed: ChangedNames,
    conduits: ReadonlySet<string>,
  ) {
    this.#conduitsOf = pickerOf(conduits);
    for (const path of conduits) {
      this.#reexports.set(path, code.links(path).filter((link) => link.import.exportedAs));
    }
  }

  reachOf(path: string): Reach {
    const words = this.code.module(path)?.words ?? [];
    const walk: Walk = { direct: new Set(), uses: new Map(), words, seen: new Set() };
    for (const link of this.code.links(path).filter(isUse)) {
      for (const file of this.#conduitsOf(link)) {
        if (file === path || link.byName && !this.#answers(file, link)) continue;
        if (this.changed.has(file)) walk.direct.add(file);
        // In Go, a type's method may stand in another file than the type.
        if (this.changed.has(file) && link.byName && link.name) {
          remember(walk.uses, file, () => new Set()).add(link.name);
        }
        this.#follow(walk, file, link.name);
        // A barrel's `export *` passes on every name, and spells none.
        if (link.import.exportedAs !== "*" || this.changed.has(file)) continue;
        for (const names of this.changed.values()) {
          for (const name of names) this.#follow(walk, file, name);
        }
      }
    }
    return { direct: walk.direct, uses: walk.uses };
  }

  /** With no name, the importer has the whole module, and any of its words may be one. */
  #follow(walk: Walk, file: string, name?: string): void {
    const step = `${file}\0${name}`;
    if (walk.seen.has(step)) return;
    walk.seen.add(step);
    if (name === undefined) {
      for (const word of walk.words) this.#follow(walk, file, word);
      return;
    }

    const usesIn = (path: string): Set<string> => remember(walk.uses, path, () => new Set());
    if (this.changed.get(file)?.has(name)) {
      usesIn(file).add(this.code.module(file)?.offers.get(name) ?? name);
    }
    for (const link of this.#reexports.get(file) ?? []) {
      const { exportedAs } = link.import;
      const byStar = exportedAs === "*" && name !== "default" && !this.code.offers(file, name);
      if (!byStar && exportedAs !== name) continue;
      for (const next of this.#conduitsOf(link)) {
        if (!byStar && this.changed.has(next)) usesIn(next);
        this.#follow(walk, next, byStar ? name : link.name);
      }
    }
  }

  #answers(file: string, link: Link): boolean {
    return this.changed.get(file)?.has(link.name ?? "") ||
      this.code.answers(file, link.name, link.import);
  }
}
