/** One language's files at one revision. All are skimmed, and few are parsed. No text is kept. */
import { remember } from "../base/collections.ts";
import { WORDS } from "../base/text.ts";
import type { Snapshot } from "../git/snapshot.ts";
import { languageOf } from "../syntax/languages.ts";
import { parseWith, Unparsed } from "../syntax/parser.ts";
import { qualifiedName, type Tree } from "../syntax/tree.ts";
import type { Import, ImportSystem, Resolver, Skim, Target } from "./imports.ts";

export type LoadImports = () => Promise<ImportSystem>;

/** A script can also import data, styles and assets. */
export const JAVASCRIPT: LoadImports = () => import("./languages/javascript.ts");

const IMPORT_SYSTEMS: Readonly<Record<string, LoadImports>> = {
  javascript: JAVASCRIPT,
  python: () => import("./languages/python.ts"),
  go: () => import("./languages/go.ts"),
  rust: () => import("./languages/rust.ts"),
  java: () => import("./languages/java.ts"),
};

export function importsOf(path: string): LoadImports | undefined {
  return IMPORT_SYSTEMS[languageOf(path)?.name ?? ""];
}

/** An import, and where it leads. */
export interface Link extends Target {
  readonly import: Import;
}

export function isUse(link: Link): boolean {
  return !link.import.declaresOnly;
}

/** A parsed file, without its text. */
interface Module {
  readonly imports: readonly Import[];
  /** Each name that importers may ask for, to the definition's own name. */
  readonly offers: ReadonlyMap<string, string>;
  /** The qualified names of the file's methods. */
  readonly methods: readonly string[];
  readonly isBroken: boolean;
  /** Every word, kept where the file imports a module whole and so does not say what it takes. */
  readonly words?: ReadonlySet<string>;
}

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(WORDS));
}

export class Codebase {
  readonly #modules = new Map<string, Module>();
  readonly #likelyLinks = new Map<string, Link[]>();

  private constructor(
    private readonly system: ImportSystem,
    private readonly snapshot: Snapshot,
    readonly skims: ReadonlyMap<string, Skim>,
    /** Files that were too large to read, or unreadable. */
    readonly unread: readonly string[],
    readonly resolve: Resolver,
  ) {}

  static async open(load: LoadImports, snapshot: Snapshot): Promise<Codebase> {
    const system = await load();
    const paths = [...snapshot.paths].filter((path) => importsOf(path) === load);
    const skims = new Map<string, Skim>();
    await snapshot.read(paths, (path, text) => {
      // It is UTF-16, in which no pattern would find anything.
      if (text.slice(0, 4).includes("\0")) return;
      // A piece of a string keeps the whole string alive; a clone does not.
      skims.set(path, structuredClone(system.skim(text)));
    });
    const unread = paths.filter((path) => !skims.has(path));
    const resolve = await system.resolver(snapshot, skims);
    return new Codebase(system, snapshot, skims, unread, resolve);
  }

  /** Parses those of the files that are not parsed yet, and whose text is worth it. */
  async parse(paths: Iterable<string>, isWorthIt?: (text: string) => boolean): Promise<void> {
    const wanted = [...new Set(paths).intersection(this.skims).difference(this.#modules)];
    const parser = await languageOf(wanted[0] ?? "")?.parser();
    await this.snapshot.read(wanted, (path, text) => {
      if (!parser || isWorthIt?.(text) === false) return;
      const result = parseWith(parser, text, path);
      using tree = result instanceof Unparsed ? undefined : result;
      const module = this.#moduleOf(path, tree);
      const takesWhole = this.#linksOf(path, module).some(({ name }) => name === undefined);
      const words = takesWhole ? wordsIn(text) : undefined;
      this.#modules.set(path, structuredClone({ ...module, words }));
    });
  }

  module(path: string): Module | undefined {
    return this.#modules.get(path);
  }

  /** Where a file's imports may lead, going by its skim. */
  likelyLinks(path: string): Link[] {
    return remember(this.#likelyLinks, path, () => this.#linksOf(path, this.skims.get(path)));
  }

  /** Where a parsed file's imports lead. */
  links(path: string): Link[] {
    return this.#linksOf(path, this.module(path));
  }

  /** Whether a file defines a name or passes one on, if it has been parsed. */
  offers(path: string, name = ""): boolean {
    const module = this.module(path);
    return module !== undefined &&
      (module.offers.has(name) || module.imports.some(({ exportedAs }) => exportedAs === name));
  }

  /** Whether a parsed file has the name that an import takes, or a method that it calls on it. */
  answers(path: string, name: string | undefined, { methods }: Import): boolean {
    const isCalled = (method: string) =>
      method.startsWith(`${name}.`) && methods?.has(method.slice(`${name}.`.length));
    return this.offers(path, name) || (this.module(path)?.methods.some(isCalled) ?? false);
  }

  /** Patterns stand in for whatever the parser could not read. */
  #moduleOf(path: string, tree?: Tree): Module {
    const { imports: skimmed = [], scope } = this.skims.get(path) ?? {};
    if (!tree) return { imports: skimmed, offers: new Map(), methods: [], isBroken: true };
    const { definitions, reading: { isBroken = false } } = tree;
    const imports = this.system.importsIn(tree);
    const seen = new Set(imports.map(({ module }) => module));
    // Where files share a package, a pattern can only say that any of them may be meant.
    const skipped = isBroken && !scope ? skimmed.filter(({ module }) => !seen.has(module)) : [];
    // Rust's `mod x;` offers a file, and no name of this one.
    const own = definitions.filter(({ owner, kind, start, end }) =>
      !owner && !(kind === "module" && tree.text.slice(start, end).endsWith(";"))
    );
    return {
      imports: [...imports, ...skipped],
      offers: new Map([
        ...own.map(({ name }) => [name, name] as const),
        ...this.system.aliasesIn?.(tree) ?? [],
      ]),
      methods: definitions.filter(({ kind }) => kind === "method").map(qualifiedName),
      isBroken,
    };
  }

  #linksOf(path: string, file?: Pick<Skim, "imports">): Link[] {
    return (file?.imports ?? []).flatMap((imported) => {
      const target = this.resolve(path, imported);
      return target?.paths[0] || target?.unbuilt ? { ...target, import: imported } : [];
    });
  }
}

/**
 * Makes a function that picks, from a link's paths, those that are in `set`. Links share their
 * lists, and a package's may be long, so each list is searched once.
 */
export function pickerOf(set: ReadonlySet<string>): (link: Target) => readonly string[] {
  const picked = new WeakMap<readonly string[], readonly string[]>();
  return ({ paths }) => remember(picked, paths, () => paths.filter((path) => set.has(path)));
}
