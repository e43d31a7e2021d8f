/** A package as a manifest or a lockfile lists it, where its code comes from, and what listers share. */
import { countBelow } from "../../base/collections.ts";
import { fieldsOf, stringOf } from "../../input/read_input.ts";
import { HIDDEN } from "../../secrets/redact.ts";

/** An offset in the text, or a path of keys, since parsers tell no offsets. `"a` is the string `a`. */
export type Location = number | readonly string[];

export interface Package extends Origin {
  /** A declaration that cannot be read has an empty name, and may be of any package. */
  readonly name: string;
  readonly at: Location;
  /** Where the version is written, if that is elsewhere. */
  readonly versionAt?: Location;
  /** A lockfile leaves this to the manifests beside it, and may know only what is direct. */
  readonly scope?: "runtime" | "development" | "indirect";
  readonly isDirect?: boolean;
  /** The section of a manifest that asks for the package. */
  readonly asker?: string;
  /** The requirement that a lockfile resolved to this version, where it may hold several. */
  readonly asked?: string;
  /** An override decides what is used, whatever else asks for the package. */
  readonly isOverride?: boolean;
  /** An incidental entry installs nothing by being listed, so only a step of it counts. */
  readonly isIncidental?: boolean;
}

/** The ways in which a file may list a package. */
export const AS = {
  runtime: { scope: "runtime" },
  development: { scope: "development" },
  indirect: { scope: "indirect" },
  tool: { scope: "development", isIncidental: true },
  constraint: { scope: "runtime", isIncidental: true },
  override: { scope: "runtime", isOverride: true },
} as const;

/** A lister throws for a text that is not of its format. */
export type Lister = (text: string) => readonly Package[] | Promise<readonly Package[]>;

/** The packages under each section, which is a path of keys in which `*` is any. */
export function declaredIn(
  data: unknown,
  sections: Readonly<Record<string, Partial<Package>>>,
  read: (value: unknown, key: string, path: string[]) => Origin & Partial<Package> | undefined,
): Package[] {
  return Object.entries(sections).flatMap(([section, traits]) => {
    const under = (value: unknown, [wanted, ...rest]: string[], path: string[]): Package[] =>
      (wanted && wanted !== "*" ? [wanted] : Object.keys(fieldsOf(value))).flatMap((key) => {
        const [inner, own] = [fieldsOf(value)[key], Array.isArray(value) ? path : [...path, key]];
        if (wanted) return under(inner, rest, own);
        const one = read(inner, key, own);
        return one ? { name: key, at: own, asker: path.join(), ...traits, ...one } : [];
      });
    return under(data, section.split("."), []);
  });
}

export async function parseToml(text: string): Promise<Readonly<Record<string, unknown>>> {
  return (await import("smol-toml")).parse(text);
}

/** Each `[[package]]` of a lockfile. Its lists of downloads are most of the file, and are not parsed. */
export async function packageTables(text: string) {
  const lock = await parseToml(text.replace(/^ +\{ ?(?:url|file) = .*\},$/gm, ""));
  const starts = matched(text, /^\[\[packages?\]\]\n/gm, ([header = ""], at) => at + header.length);
  return Object.values(fieldsOf(lock.packages ?? lock.package))
    .map((table, place) => ({ fields: fieldsOf(table), at: starts[place] ?? 0 }));
}

export interface Origin {
  /** A manifest's requirement, or a lockfile's version. It is empty where another file decides. */
  readonly version: string;
  /** A repository, an archive or another package, in place of the usual registry. */
  readonly source?: string;
  /** A commit, tag or branch. */
  readonly pin?: string;
  /** Where a lockfile says that an ordinary package is from. It is told only where it changes. */
  readonly home?: string;
}

/** The project's own code, whose version and folder are no news. */
export const LOCAL = { version: "", source: "a local path", isIncidental: true };

const USER = /^(?:[^/:@]*:(?!\d+\/).*@(?=[\w-]+\.[\w.-]+(?:[:/]|$))|[^/]*@)/;
/** Some registries take their token as a folder, too short to be known by its shape alone. */
const TOKEN_FOLDER = /(?<=\/)(?:(?=[^/]*\d)(?=[^/]*[A-Z])[\w-]{12,}|[\da-f]{32,})(?=\/)/g;

export function shortened(text: string): string {
  return text.replace(/\b([\da-f]{7})[\da-f]{33}(?:[\da-f]{24})?\b/g, "$1");
}

/** Without its scheme, user, password and parameters, which also makes two spellings one. */
export function atAddress(url: string, ref?: string): { source: string; pin?: string } {
  const bare = url.replace(/^(?:[\w+.-]+:)+\/\//, "").replace(USER, "");
  const [, address = "", fragment] =
    /^([^?#]*)[^#]*(?:#(?:commit[=:]|semver:)?(?![^&<>]*=)([^&]+))?/.exec(bare) ?? [];
  const source = shortened(address.replace(TOKEN_FOLDER, HIDDEN)).replace(/(?:\.git)?\/?$/, "");
  return { source, pin: shortened(ref ?? fragment ?? "") || undefined };
}

export function hostOf(url: unknown): string | undefined {
  return url ? atAddress(String(url)).source.replace(/\/.*/, "") : undefined;
}

export function isFolder(path: string): boolean {
  return !/\.(?:tgz|tar\.\w+|whl|zip)$/.test(path);
}

/** A version, or a table such as `{ git = "…", tag = "v1" }`, whose keys the tools have in common. */
export function originOf(value: unknown): Origin {
  const first = (keys: string): string | undefined =>
    keys.split(" ").map((key) => stringOf(fieldsOf(value)[key])).find(Boolean);
  const version = (stringOf(value) ?? first("version") ?? "").replace(/^===?(?=[^,]*$)/, "");
  const path = first("path directory editable virtual");
  const address = first("git github gitlab bitbucket gist url file") ?? path;
  if (!address) return { version, source: hostOf(first("registry index source")) };
  if (address === path && isFolder(path)) return LOCAL;
  const ref = first("resolved_reference commit-id revision rev ref tag branch");
  return { version, ...atAddress(address, ref) };
}

export function isElsewhere(one: Origin, other?: Origin): boolean {
  return one.source !== other?.source || !!one.home && !!other?.home && one.home !== other.home;
}

/** As much of an origin as tells it from another. */
export function toldFrom(one: Origin, other?: Origin): string {
  const [{ source, pin, home }, version] = [one, shortened(one.version)];
  const address = source && pin ? `${source}#${pin}` : source;
  const place = isElsewhere(one, other) && (source === other?.source ? home : address);
  if (place) return version && version !== "*" ? `${version} from ${place}` : place;
  return (one.version === other?.version ? pin || version : version || pin) || source || "";
}

/** What each match of a pattern gives, from its groups and its offset. */
export function matched<T>(
  text: string,
  pattern: RegExp,
  read: (groups: string[], at: number) => T | T[],
): T[] {
  return [...text.matchAll(pattern)].flatMap((match) => read(match, match.index));
}

/**
 * A text for patterns to read, which must have its format's mark. Some patterns take time by the
 * square of a line's length, so a line that no person or tool writes is refused too.
 */
export function checked(text: string, mark = /^/): string {
  if (mark.test(text) && text.split("\n").every(({ length }) => length < 10_000)) return text;
  throw new SyntaxError("not of this format");
}

/** Takes out comments and the like, and keeps every offset. */
export function without(pattern: RegExp, text: string): string {
  return text.replace(pattern, (found) => found.replace(/./g, " "));
}

/** Gives the match of a pattern that an offset lies in. */
export function around(pattern: RegExp, text: string): (at: number) => RegExpExecArray | undefined {
  const all = [...text.matchAll(pattern)];
  const starts = all.map(({ index }) => index);
  return (at) => {
    const last = all[countBelow(starts, at + 1) - 1];
    return last && at < last.index + last[0].length ? last : undefined;
  };
}
