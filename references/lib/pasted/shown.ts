/** What the reader makes of a pasted recap: its frame, with everything else passed over. */
import type { Counts, Tally } from "../recap/types.ts";
import type { Seen } from "./read/seen_lines.ts";

/** The range that a recap says it covers. Other writers' records give only a spec. */
export interface NamedRange {
  readonly spec: string;
  readonly base?: string;
  readonly head?: string;
  readonly digest?: string;
  readonly content?: string;
  readonly lastSeen?: string;
  readonly paths: readonly string[];
}

/** A row or a heading of the table. Its label has its flags and its mark. */
export type Figures = Counts & { readonly toRead?: number; readonly label: string };

type Sorts = {
  headline: Tally & { lines: Readonly<Record<string, number>> };
  split: { parts: readonly (Counts & { kind: string })[] };
  group: Figures & { name: string };
  /** A group's line above the table. */
  lead: Counts & { name: string; label: string };
  /** What stands for a table that is put away: how many files there are, and of each kind. */
  caption: { files: number; kinds: readonly { files: number; kind: string }[] };
  /** The text shows a status twice: as a letter, and as a sign that stands for `markedAs`. */
  file: Figures & { status: string; markedAs?: string; path: string; oldPath?: string };
  /** The folder that holds its files comes after the one that they left, if they moved. */
  fold: Figures & Tally & { folders: readonly string[] };
  folder: { path: string };
  range: Omit<NamedRange, "paths">;
  only: { paths: readonly string[] };
  sum: Counts;
  trailer: {
    gate: string;
    /** Whether anybody supplied words, and whether any is a label. */
    hasWords: boolean;
    hasLabels: boolean;
    version?: string;
    attributes?: string;
    countsOnly: boolean;
  };
  summary: { words: string };
  intent: { words: string };
  /** A line that would pass for one of the frame, and is none. */
  broken: unknown;
} & Record<"card" | "table-head" | "furniture" | "fact" | "remark" | "prose", unknown>;

export type Parsed =
  & { [T in keyof Sorts]: { readonly type: T } & Readonly<Sorts[T]> }[keyof Sorts]
  & {
    /** What stands in a headline or a footer, and is no part that this release knows. */
    readonly extra?: string;
  };

export type Item<T = Parsed["type"]> = Extract<Parsed, { type: T }> & Seen;

/** The lines of one recap, in order. */
export type Shown = readonly Item[];

export function itemsOf<T extends Parsed["type"]>(shown: Shown, ...types: T[]): Item<T>[] {
  return shown.filter((item) => types.includes(item.type as T)) as Item<T>[];
}

/** Any text can be a line of these sorts, so its words are carried whole or not at all. */
export function isFreeText({ type }: Item): boolean {
  return ["prose", "broken", "fact", "remark", "summary", "intent", "furniture"].includes(type);
}

/** The groups' lines above the table, by their rows in it. Either may have been given a new name. */
export function leadsOf(shown: Shown): Map<Item<"group"> | undefined, Item<"lead">[]> {
  const [leads, headings] = [itemsOf(shown, "lead"), itemsOf(shown, "group")];
  const names = new Set(leads.map(({ name }) => name));
  const sizeOf = ({ added, removed }: Counts): string => `${added} ${removed}`;
  const byName = Map.groupBy(headings, ({ name }) => name);
  const bySize = Map.groupBy(headings.filter(({ name }) => !names.has(name)), sizeOf);
  return Map.groupBy(
    leads,
    (lead) => byName.get(lead.name)?.[0] ?? bySize.get(sizeOf(lead))?.shift(),
  );
}

/** The first line that says how much is to read. */
export function readingIn(shown: Shown): Item | undefined {
  return shown.find((item) =>
    "toRead" in item && item.toRead !== undefined ||
    item.type === "headline" && Object.keys(item.lines).length > 0
  );
}

export function rangeOf(shown: Shown): NamedRange | undefined {
  const [range] = itemsOf(shown, "range");
  return range && { ...range, paths: itemsOf(shown, "only").flatMap(({ paths }) => paths) };
}

const FLAG = String.raw`(?:binary|symlink|submodule|conflict|LFS pointer|mode \d+ → \d+|was a \w+)`;
const LABEL = new RegExp(String.raw`^(.*?)(?: ?\((${FLAG}(?:, ${FLAG})*)\))?(°)?$`, "s");

/** A label's own words, git's flags after them, and whether it has the mark of a rule's. */
export function partsOf(label: string): { words: string; flags: string[]; hasRuleMark: boolean } {
  const [, words = "", flags, mark] = LABEL.exec(label) ?? [];
  return { words, flags: flags?.split(", ") ?? [], hasRuleMark: Boolean(mark) };
}
