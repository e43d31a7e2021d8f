/** What a reader of any shape makes of a pasted recap. */
import type { Counts, Tally } from "../recap/types.ts";

export interface FileRow extends Counts {
  readonly type: "file";
  readonly status: string;
  /** The twin shows a status twice: as a letter, and as a sign that stands for this one. */
  readonly markedAs?: string;
  readonly path: string;
  readonly oldPath?: string;
}

export interface FoldRow extends Tally {
  readonly type: "fold";
  /** The folder that holds its files, after the one that they left if they moved. */
  readonly folders: readonly string[];
}

export type Parsed =
  | FileRow
  | FoldRow
  | { readonly type: "card" | "table-head" | "broken-row" | "prose" }
  | Tally & { readonly type: "headline" }
  | { readonly type: "kinds"; readonly parts: readonly Counts[] }
  | Counts & { readonly type: "group" | "sum" }
  | {
    readonly type: "range";
    readonly spec: string;
    readonly base?: string;
    readonly head?: string;
    readonly digest?: string;
  }
  | { readonly type: "only"; readonly paths: readonly string[] }
  | { readonly type: "trailer"; readonly gate: string };

export type Item = Parsed & { readonly line: number };

/** The lines of one recap that state a fact, in order. */
export type Shown = readonly Item[];

export function itemsOf<T extends Parsed["type"]>(
  shown: Shown,
  ...types: T[]
): (Item & { type: T })[] {
  return shown.filter((item): item is Item & { type: T } => types.includes(item.type as T));
}
