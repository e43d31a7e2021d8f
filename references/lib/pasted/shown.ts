/** What a reader of any shape makes of a pasted recap. */
import type { Counts, Tally } from "../recap/types.ts";

/** A row or a heading of the table. The first shape never says how much is to be read. */
export interface Figures extends Counts {
  readonly toRead?: number;
  /** With its flags and its marks. */
  readonly label: string;
}

export interface FileRow extends Figures {
  readonly type: "file";
  readonly status: string;
  /** The twin shows a status twice: as a letter, and as a sign that stands for this one. */
  readonly markedAs?: string;
  readonly path: string;
  readonly oldPath?: string;
}

export interface FoldRow extends Figures, Tally {
  readonly type: "fold";
  /** The folder that holds its files, after the one that they left if they moved. */
  readonly folders: readonly string[];
}

export type Parsed =
  | FileRow
  | FoldRow
  | { readonly type: "card" | "table-head" | "broken-row" | "prose" }
  | Tally & { readonly type: "headline"; readonly lines?: Readonly<Record<string, number>> }
  | { readonly type: "split"; readonly parts: readonly (Counts & { readonly kind: string })[] }
  | { readonly type: "fact"; readonly text: string }
  | { readonly type: "summary"; readonly text: string }
  | { readonly type: "intent"; readonly text: string }
  | { readonly type: "folder"; readonly path: string }
  | { readonly type: "kinds"; readonly parts: readonly Counts[] }
  | Figures & { readonly type: "group"; readonly name?: string }
  | Counts & { readonly type: "sum" }
  | {
    readonly type: "range";
    readonly spec: string;
    readonly base?: string;
    readonly head?: string;
    readonly digest?: string;
    readonly content?: string;
    readonly lastSeen?: string;
  }
  | { readonly type: "only"; readonly paths: readonly string[] }
  | {
    readonly type: "trailer";
    readonly gate: string;
    /** Whether a labels file gave any words, and whether it gave any label. */
    readonly hasWords: boolean;
    readonly hasLabels: boolean;
    /** Only the second shape has these. */
    readonly version?: string;
    readonly attributes?: string;
    readonly countsOnly?: boolean;
  };

export type Item = Parsed & { readonly line: number };

/** The lines of one recap that state a fact, in order. */
export type Shown = readonly Item[];

export function itemsOf<T extends Parsed["type"]>(
  shown: Shown,
  ...types: T[]
): (Item & { type: T })[] {
  return shown.filter((item): item is Item & { type: T } => types.includes(item.type as T));
}

const FLAG = String.raw`(?:binary|symlink|submodule|conflict|LFS pointer|mode \d+ → \d+|was a \w+)`;
const LABEL = new RegExp(String.raw`^(.*?)(?: ?\((${FLAG}(?:, ${FLAG})*)\))?(°)?$`, "s");

/** A label's own words, git's flags after them, and whether it has the mark of a rule's. */
export function partsOf(
  label: string,
): { words: string; flags: string[]; isMarkedAsRule: boolean } {
  const [, words = "", flags, mark] = LABEL.exec(label) ?? [];
  return { words, flags: flags?.split(", ") ?? [], isMarkedAsRule: Boolean(mark) };
}
