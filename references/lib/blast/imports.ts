/** How a language's imports work. They are skimmed, resolved, and then confirmed by a parser. */
import { posix } from "node:path";
import { foldersAbove } from "../base/paths.ts";
import type { Snapshot } from "../git/snapshot.ts";
import { blanked, type Tree } from "../syntax/tree.ts";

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
  /** The import needs the file to exist, and uses nothing in it: Rust's `mod x;`. */
  readonly declaresOnly?: boolean;
}

/** What patterns find in a file, cheaply. A skim may hold too much, and must not miss an import. */
export interface Skim {
  readonly imports: readonly Import[];
  /** The package that the file says it is in. */
  readonly scope?: string;
  /** The macros that it defines, which other files use with no path to it. */
  readonly macros?: readonly string[];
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

/** What each module in `languages/` exports. */
export interface ImportSystem {
  skim(text: string): Skim;
  importsIn(tree: Tree): Import[];
  /** Each exported name that is not a definition's own, to the local name behind it. */
  aliasesIn?(tree: Tree): [string, string][];
  /** Resolves against the snapshot alone, so that it can see any revision. */
  resolver(snapshot: Snapshot, skims: Map<string, Skim>): Resolver | Promise<Resolver>;
}

/** A file's text without its comments and its strings. */
export function bareCode({ code, reading }: Tree): string {
  return blanked(code, reading.strings);
}

/** `relative` as seen from `folder`, with no slash at its end. */
export function joined(folder: string, relative: string): string {
  const path = posix.join(folder, relative).replace(/\/$/, "");
  return path === "." ? "" : path;
}

export function asFolder(path: string): string {
  return path && `${path}/`;
}

/** Of several files with one meaning, those that share most folders with `from`. */
export function nearest(from: string, paths: readonly string[]): string[] {
  for (const folder of paths.length > 1 ? foldersAbove(from) : []) {
    const inside = paths.filter((path) => path.startsWith(folder));
    if (inside.length > 0) return inside;
  }
  return [...paths];
}

/** Reads some files into whatever `parse` makes of them. A file that it rejects is left out. */
export async function readConfigs<T>(
  snapshot: Snapshot,
  names: RegExp,
  parse: (text: string, path: string) => T,
): Promise<Map<string, T>> {
  const configs = new Map<string, T>();
  await snapshot.read([...snapshot.paths].filter((path) => names.test(path)), (path, text) => {
    try {
      configs.set(path, parse(text, path));
    } catch {
      // Repositories keep broken manifests as test data.
    }
  });
  return configs;
}
