import { remember } from "../base/caching.ts";
import type { Progress } from "../base/progress.ts";
import type { Snapshot } from "../git/snapshot.ts";
import { attempt, Unparsed } from "../syntax/guard.ts";
import { languageOf } from "../syntax/languages.ts";
import { qualifiedName, type Syntax } from "../syntax/syntax.ts";
import type {
  Import,
  ImportSystem,
  Outline,
  Resolver,
  Skim,
  Target,
} from "./resolvers/import_system.ts";
import { importsOf, type LoadImports } from "./resolvers/table.ts";

/** One side of a change, and those of its files that have been parsed already. */
export interface Revision extends Snapshot {
  readonly parsed: ReadonlyMap<string, Syntax>;
}

/** An import, and where it leads. */
export interface Link extends Target {
  readonly import: Import;
}

export function isUse(link: Link): boolean {
  return !link.import.declaresOnly;
}

/** A parsed file, without its text. */
export interface Module extends Outline {
  /** The qualified names of its methods. */
  readonly methods: ReadonlySet<string>;
  /** Whether the parser had to skip anything. */
  readonly broken: boolean;
  /** Every word in it, kept where it imports a module whole and so does not say what it takes. */
  readonly words?: ReadonlySet<string>;
}

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu));
}

/** One language's files at one revision. All are skimmed, and few are parsed. No text is kept. */
export class Codebase {
  readonly #modules = new Map<string, Module>();
  readonly #likelyLinks = new Map<string, Link[]>();

  private constructor(
    private readonly system: ImportSystem,
    private readonly snapshot: Revision,
    private readonly progress: Progress | undefined,
    readonly skims: ReadonlyMap<string, Skim>,
    /** Files that were too large to read, or unreadable. */
    readonly unread: readonly string[],
    readonly resolve: Resolver,
  ) {}

  static async open(
    load: LoadImports,
    snapshot: Revision,
    progress?: Progress,
  ): Promise<Codebase> {
    const { system } = await load();
    const paths = [...snapshot.paths].filter((path) => importsOf(path) === load);
    const skims = new Map<string, Skim>();
    await snapshot.read(paths, (path, text) => {
      // It is UTF-16, in which no pattern would find anything.
      if (text.slice(0, 4).includes("\0")) return;
      // A piece of a string keeps the whole string alive; a clone does not.
      skims.set(path, structuredClone(system.skim(text)));
      progress?.("scanning", skims.size, paths.length);
    });
    const unread = paths.filter((path) => !skims.has(path));
    return new Codebase(
      system,
      snapshot,
      progress,
      skims,
      unread,
      await system.resolver(snapshot, skims),
    );
  }

  /** Parses those of the files that are not parsed yet. */
  parse(paths: Iterable<string>): Promise<void> {
    return this.#parseEach(paths, (parse, text) => parse(text));
  }

  /** The same, for files of which only the imports matter, and only if `isWorthIt` says so. */
  parseImports(
    paths: Iterable<string>,
    isWorthIt: (text: string) => boolean = () => true,
  ): Promise<void> {
    return this.#parseEach(paths, (parse, text, path) => {
      if (!isWorthIt(text)) return undefined;
      const head = this.system.head?.(text, path) ?? text;
      const module = parse(head);
      // A head that ends inside a function or a comment does not parse.
      return module.broken && head !== text ? parse(text) : module;
    });
  }

  /** Which of some words each of these files has. */
  async wordsAmong(
    words: ReadonlySet<string>,
    paths: readonly string[],
  ): Promise<Map<string, Set<string>>> {
    const found = new Map<string, Set<string>>();
    await this.snapshot.read(words.size > 0 ? paths : [], (path, text) => {
      found.set(path, structuredClone(words.intersection(wordsIn(text))));
    });
    return found;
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

  /** Whether a file defines a name or passes one on. It must have been parsed. */
  offers(path: string, name = ""): boolean {
    const module = this.module(path);
    return module !== undefined &&
      (module.offers.has(name) || module.imports.some(({ exportedAs }) => exportedAs === name));
  }

  /** Whether a parsed file has the name that an import takes, or a method that it calls on it. */
  answers(path: string, name: string | undefined, { methods }: Import): boolean {
    const own = methods && this.module(path)?.methods;
    return this.offers(path, name) ||
      (own?.values().some((method) =>
        method.startsWith(`${name}.`) && methods?.has(method.slice(`${name}.`.length))
      ) ?? false);
  }

  async #parseEach(
    paths: Iterable<string>,
    moduleOf: (parse: (text: string) => Module, text: string, path: string) => Module | undefined,
  ): Promise<void> {
    const wanted = [...new Set(paths)].filter((path) =>
      this.skims.has(path) && !this.#modules.has(path)
    );
    const parser = await languageOf(wanted[0] ?? "")?.parser();
    let done = 0;
    await this.snapshot.read(wanted, (path, text) => {
      this.progress?.("parsing", ++done, wanted.length);
      const parse = (part: string): Module => {
        const known = this.snapshot.parsed.get(path);
        const result = known ? undefined : parser?.(part, path);
        using own = result instanceof Unparsed ? undefined : result;
        return this.#moduleOf(path, part, known ?? own);
      };
      const module = moduleOf(parse, text, path);
      if (!module) return;
      const takesWhole = this.#linksOf(path, module).some(({ name }) => name === undefined);
      this.#modules.set(
        path,
        structuredClone({ ...module, words: takesWhole ? wordsIn(text) : undefined }),
      );
    });
  }

  /** Patterns stand in for whatever the parser could not read. */
  #moduleOf(path: string, text: string, syntax?: Syntax): Module {
    const outline = syntax && attempt(() => this.system.outline(syntax, path));
    if (!outline || outline instanceof Unparsed) {
      return { ...this.system.skim(text), offers: new Map(), methods: new Set(), broken: true };
    }
    const methods = syntax.definitions().filter(({ kind }) => kind === "method").map(qualifiedName);
    const { imports, offers } = outline;
    const seen = new Set(imports.map(({ module }) => module));
    // Where files share a package, a pattern can only say that any of them may be meant.
    const skim = syntax.broken ? this.system.skim(text) : undefined;
    const skipped =
      skim?.scope === undefined && skim?.imports.filter(({ module }) => !seen.has(module)) || [];
    return {
      imports: [...imports, ...skipped],
      offers,
      methods: new Set(methods),
      broken: syntax.broken,
    };
  }

  #linksOf(path: string, file?: Pick<Skim, "imports">): Link[] {
    return (file?.imports ?? []).flatMap((imported) => {
      const target = this.resolve(path, imported);
      return target && (target.paths.length > 0 || target.unbuilt)
        ? [{ ...target, import: imported }]
        : [];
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
