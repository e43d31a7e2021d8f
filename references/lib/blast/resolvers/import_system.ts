/** How a language's imports work. They are skimmed, resolved, and then confirmed by a parser. */
import type { Snapshot } from "../../git/snapshot.ts";
import type { Definition, Syntax } from "../../syntax/syntax.ts";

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
  /** The macros that it defines, which other files use with no path to it. */
  readonly macros?: readonly string[];
}

/** What a parser finds in a file. */
export interface Outline {
  readonly imports: readonly Import[];
  /** Each name that importers may ask for, to the definition's own name. */
  readonly offers: ReadonlyMap<string, string>;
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

export interface Resolver {
  (from: string, imported: Import): Target | undefined;
  /** Why a file may have users that import nothing. */
  readonly blindSpotOf?: (path: string) => string | undefined;
}

export interface ImportSystem<Parsed extends Syntax = Syntax> {
  skim(text: string): Skim;
  /** As little of a file as still shows what it takes and passes on. */
  head?(text: string, path: string): string;
  outline(syntax: Parsed, path: string): Outline;
  /** Resolves against the snapshot alone, so that it can see any revision. */
  resolver(snapshot: Snapshot, skims: ReadonlyMap<string, Skim>): Promise<Resolver>;
}

/** Top-level definitions, each under its own name. */
export function offersOf(definitions: readonly Definition[]): Map<string, string> {
  return new Map(definitions.flatMap(({ name, owner }) => owner ? [] : [[name, name]]));
}
