/** What a reader makes of one side of a manifest or a lockfile, and what readers share. */
import { fieldsOf } from "../../input/loose.ts";
import type { Origin } from "./origins.ts";
import { matched } from "./readers/patterns.ts";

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

/** A reader throws for a text that is not of its format. */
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
