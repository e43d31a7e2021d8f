import { remember } from "../base/remember.ts";
import type { Snapshot } from "../git/snapshot.ts";
import type {
  Import,
  Language,
  Outline,
  Parser,
  Resolver,
  Skim,
  Target,
} from "./resolvers/language.ts";
import { type LanguageEntry, languageOf } from "./resolvers/table.ts";

/** Called with how many files a step has done, out of how many. */
export type Progress = (step: string, done: number, total: number) => void;

/** An import, and where it leads. */
export interface Link extends Target {
  readonly import: Import;
}

export function isUse(link: Link): boolean {
  return !link.import.declaresOnly;
}

/** A parsed file, without its text. */
export interface Module extends Outline {
  /** Every word in it, kept where it imports a module whole and so does not say what it takes. */
  readonly words?: ReadonlySet<string>;
}

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu));
}

const parsers = new Map<Language, Promise<Parser>>();

/** A parser that never throws: a file that is past repair keeps what patterns find in it. */
export async function parserFor(language: Language): Promise<Parser> {
  const parse = await remember(parsers, language, () => language.loadParser());
  return (text, path) => {
    try {
      return parse(text, path);
    } catch {
      return { ...language.skim(text), definitions: [], offers: new Map(), broken: true };
    }
  };
}

/** One language's files at one revision. All are skimmed, and few are parsed. No text is kept. */
export class Codebase {
  readonly #modules = new Map<string, Module>();
  readonly #likelyLinks = new Map<string, Link[]>();

  private constructor(
    private readonly language: Language,
    private readonly snapshot: Snapshot,
    private readonly progress: Progress | undefined,
    readonly skims: ReadonlyMap<string, Skim>,
    /** Files that were too large to read, or unreadable. */
    readonly unread: readonly string[],
    readonly resolve: Resolver,
  ) {}

  static async open(
    entry: LanguageEntry,
    snapshot: Snapshot,
    progress?: Progress,
  ): Promise<Codebase> {
    const { language } = await entry.load();
    const paths = [...snapshot.paths].filter((path) => languageOf(path) === entry);
    const skims = new Map<string, Skim>();
    await snapshot.read(paths, (path, text) => {
      // A piece of a string keeps the whole string alive; a clone does not.
      skims.set(path, structuredClone(language.skim(text)));
      progress?.("scanning", skims.size, paths.length);
    });
    const unread = paths.filter((path) => !skims.has(path));
    return new Codebase(
      language,
      snapshot,
      progress,
      skims,
      unread,
      await language.resolver(snapshot, skims),
    );
  }

  /** Parses those of the files that are not parsed yet. */
  parse(paths: Iterable<string>): Promise<void> {
    return this.#parseEach(paths, (parse, text, path) => parse(text, path));
  }

  /** The same, for files of which only the imports matter, and only if `isWorthIt` says so. */
  parseImports(
    paths: Iterable<string>,
    isWorthIt: (text: string) => boolean = () => true,
  ): Promise<void> {
    return this.#parseEach(paths, (parse, text, path) => {
      if (!isWorthIt(text)) return undefined;
      const modules = new Set(this.likelyLinks(path).map((link) => link.import.module));
      const head = this.language.head?.(text, path, modules) ?? text;
      const outline = parse(head, path);
      // A head that ends inside a function or a comment does not parse.
      return outline.broken && head !== text ? parse(text, path) : outline;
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

  /** Whether a file defines a name or passes one on. It must have been parsed. */
  offers(path: string, name = ""): boolean {
    const module = this.module(path);
    return module !== undefined &&
      (module.offers.has(name) || module.imports.some(({ exportedAs }) => exportedAs === name));
  }

  /** Whether a parsed file has the name that an import takes, or a method that it calls on it. */
  answers(path: string, name: string | undefined, { methods }: Import): boolean {
    const definitions = methods && this.module(path)?.definitions;
    return this.offers(path, name) ||
      (definitions?.some((one) => one.owner === name && methods?.has(one.name)) ?? false);
  }

  async #parseEach(
    paths: Iterable<string>,
    outlineOf: (parse: Parser, text: string, path: string) => Outline | undefined,
  ): Promise<void> {
    const wanted = [...new Set(paths)].filter((path) =>
      this.skims.has(path) && !this.#modules.has(path)
    );
    if (wanted.length === 0) return;
    const parse = await parserFor(this.language);
    let done = 0;
    await this.snapshot.read(wanted, (path, text) => {
      this.progress?.("parsing", ++done, wanted.length);
      const outline = outlineOf(parse, text, path);
      if (!outline) return;
      const takesWhole = this.#linksOf(path, outline).some(({ name }) => name === undefined);
      this.#modules.set(
        path,
        structuredClone({ ...outline, words: takesWhole ? wordsIn(text) : undefined }),
      );
    });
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
