/** What a language must provide. Its imports are skimmed, resolved, and then confirmed by a parser. */
import type { Snapshot } from "../../git/snapshot.ts";
import type { SymbolKind } from "../../recap/types.ts";

/** One thing that a file takes from elsewhere. */
export interface Import {
  /** As the language spells it. */
  readonly module: string;
  /** The top-level name that it takes; none for the module as a whole. */
  readonly name?: string;
  /** Methods that the file may call on `name`. In Go, they can stand in other files than it. */
  readonly methods?: ReadonlySet<string>;
  /** The name under which this file passes it on, or `*` for all of the module's own. */
  readonly exportedAs?: string;
  /** It needs the file to exist, and uses nothing in it: Rust's `mod x;`. */
  readonly declaresOnly?: boolean;
}

/** What patterns find in a file, cheaply. It may hold too much, and must not miss an import. */
export interface Skim {
  readonly imports: readonly Import[];
  /** The package that the file says it is in. */
  readonly scope?: string;
}

export interface Definition {
  readonly name: string;
  /** None for a name that is not worth listing when it changes. */
  readonly kind?: SymbolKind;
  /** For a method, its class or type. */
  readonly owner?: string;
  readonly start: number;
  readonly end: number;
}

/** What a parser finds in a file. */
export interface Outline {
  readonly imports: readonly Import[];
  readonly definitions: readonly Definition[];
  /** Each name that importers may ask for, to the definition's own name. */
  readonly offers: ReadonlyMap<string, string>;
  /** Whether the parser had to skip anything. */
  readonly broken?: boolean;
}

/** Where an import leads. */
export interface Target {
  readonly paths: readonly string[];
  /** The top-level name that is taken from there. */
  readonly name?: string;
  /** The paths are a whole package, of which only the files that offer `name` are meant. */
  readonly byName?: boolean;
  /** The folder of a package that is imported through build output which git does not hold. */
  readonly unbuilt?: string;
}

export type Resolver = (from: string, imported: Import) => Target | undefined;

/** May throw on a file that is past repair. */
export type Parser = (text: string, path: string) => Outline;

export interface Language {
  skim(text: string): Skim;
  /** As little of a file as still shows what it takes from these modules and passes on. */
  head?(text: string, path: string, modules: ReadonlySet<string>): string;
  loadParser(): Promise<Parser>;
  /** Resolves against the snapshot alone, so that it can see any revision. */
  resolver(snapshot: Snapshot, skims: ReadonlyMap<string, Skim>): Promise<Resolver>;
}

/** Top-level definitions, each under its own name. */
export function offersOf(definitions: readonly Definition[]): Map<string, string> {
  return new Map(definitions.flatMap(({ name, owner }) => owner ? [] : [[name, name]]));
}

/** `Class.method`, or a top-level definition's own name. */
export function qualifiedName({ owner, name }: Pick<Definition, "owner" | "name">): string {
  return owner ? `${owner}.${name}` : name;
}
