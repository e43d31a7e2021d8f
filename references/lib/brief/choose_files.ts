/** Decides whose patches a brief reads and shows. */
import { heaviestFirst } from "../base/heaviest_first.ts";
import type { Kind, Recap, Row } from "../recap/types.ts";
import { arrange } from "../view/fold/arrange.ts";
import { weightOfRow } from "../view/fold/entry.ts";
import type { Patch } from "./clipped_patches.ts";

/** Nobody wrote the other kinds by hand, so their hunks say nothing about the change. */
const WORTH_READING: readonly Kind[] = ["source", "tests", "config", "docs"];

/** Far more files than a brief can show, and enough of a codemod to find what differs in it. */
const MOST_READ = { singles: 200, bulk: 2000 };

export interface Candidates {
  /** Files with a row of their own: source first, then by weight. */
  readonly singles: readonly Row[];
  /** Files that fold as a codemod. */
  readonly bulk: readonly Row[];
}

export function candidatesIn(recap: Recap): Candidates {
  const entries = arrange(recap).flatMap((group) => group.entries);
  const readable = (inBulk: boolean): Row[] =>
    entries
      .flatMap(({ type, rows }) => (type === "bulk") === inBulk ? rows : [])
      .filter((row) => WORTH_READING.includes(row.kind) && row.added + row.removed > 0);
  const sourceFirst = (row: Row): number => weightOfRow(row) + (row.kind === "source" ? 100 : 0);
  return {
    singles: heaviestFirst(readable(false), sourceFirst).slice(0, MOST_READ.singles),
    bulk: readable(true).slice(0, MOST_READ.bulk),
  };
}

/** A file whose hunks are worth showing. */
export interface Sample {
  readonly row: Row;
  readonly patch: Patch;
  /** How many other files have the same edit. */
  readonly twins: number;
}

/**
 * One sample for each different edit. A codemod's main edit comes first; the odd ones out that hide
 * in its fold come next, if they are few enough to be odd.
 */
export function samplesOf(
  { singles, bulk }: Candidates,
  patches: ReadonlyMap<string, Patch>,
): Sample[] {
  const distinct = (rows: readonly Row[]): Sample[] => {
    const samples = rows.flatMap((row) => {
      const patch = patches.get(row.path);
      return patch?.hunks.length ? [{ row, patch }] : [];
    });
    return [...Map.groupBy(samples, ({ row, patch }) => patch.whole ? editOf(patch) : row).values()]
      .flatMap(([first, ...others]) => first ? [{ ...first, twins: others.length }] : []);
  };
  const edits = distinct(bulk).sort((a, b) => b.twins - a.twins);
  const early = edits.splice(0, edits.length <= 6 ? 6 : 2);
  return [...early, ...distinct(singles), ...edits];
}

/** What a patch changes, without the text that both sides share. */
function editOf({ hunks }: Patch): string {
  const edits = hunks.map((hunk) => {
    const words = (sign: string): string[] =>
      hunk.filter((line) => line.startsWith(sign)).flatMap((line) => line.slice(1).split(/\b/));
    const [before, after] = [words("-"), words("+")];
    const only = (side: string[], other: string[]): string[] => {
      const shared = new Set(other);
      return side.filter((word) => !shared.has(word));
    };
    const edit = [only(before, after), only(after, before)];
    // Lines that were only reordered have no word of their own, and are not all one edit.
    return edit.flat().length > 0 ? JSON.stringify(edit) : hunk.slice(1).join("\n");
  });
  return [...new Set(edits)].join("\n");
}
