import { UNPRINTABLE } from "../base/text.ts";
import { sumCauses } from "../recap/causes.ts";
import { flaggedLabel } from "../recap/flags.ts";
import type {
  Blast,
  Causes,
  ChangedSymbol,
  Commit,
  Fact,
  Flag,
  GateStatus,
  Kind,
  NoDiff,
  Range,
  Recap,
  Row,
  Status,
  Tally,
} from "../recap/types.ts";

/** One changed file. A name that text cannot hold is in git's C-quoted form. */
export interface FileData {
  readonly path: string;
  readonly old_path?: string;
  readonly status: Status;
  readonly added: number;
  readonly removed: number;
  readonly binary: boolean;
  readonly kind: Kind;
  readonly group: string;
  readonly label: string;
  readonly label_source: "rule" | "labels";
  readonly flags: readonly Flag[];
  readonly lines?: Causes;
  readonly symbols?:
    readonly (Omit<ChangedSymbol, "usedBy"> & { readonly used_by?: readonly string[] })[];
}

/** The recap for programs: what `--format json` prints. */
export interface RecapData {
  readonly range: Omit<Range, "paths" | "lastSeen"> & {
    readonly paths?: readonly string[];
    readonly last_seen?: string;
  };
  readonly gate_status: GateStatus;
  readonly totals: Tally;
  /** Changed lines by cause. Like `facts`, it is left out where only counts were asked for. */
  readonly lines?: Causes;
  readonly facts?: readonly Fact[];
  /** Newest first, without merges, and at most 1,000. */
  readonly commits?: readonly Pick<Commit, "id" | "subject" | "breaking">[];
  readonly name: string;
  readonly intent?: string;
  readonly intent_status: "stated" | "absent";
  readonly summary?: string;
  readonly digest: string;
  readonly kinds: readonly (Tally & { readonly kind: Kind })[];
  readonly groups: readonly (Tally & { readonly name: string; readonly summary?: string })[];
  readonly files: readonly FileData[];
  /** Untracked files that the counts leave out. */
  readonly uncounted: readonly string[];
  /** Why the recap is partial. */
  readonly gaps: readonly string[];
  readonly notes: readonly string[];
  readonly no_diff?: NoDiff;
  readonly blast?: Blast;
}

export function recapData(recap: Recap): RecapData {
  const { paths, lastSeen, ...range } = recap.range;
  const { intent, summary, noDiff, derived } = recap;
  return {
    range: { ...range, ...lastSeen && { last_seen: lastSeen }, ...paths.length > 0 && { paths } },
    gate_status: recap.gateStatus,
    totals: recap.totals,
    ...derived && {
      lines: sumCauses(recap.rows),
      facts: derived.facts,
      commits: derived.commits.map(({ id, subject, breaking }) => ({ id, subject, breaking })),
    },
    name: recap.name,
    ...intent && { intent },
    intent_status: intent ? "stated" : "absent",
    ...summary && { summary },
    digest: recap.digest,
    kinds: recap.kinds,
    groups: recap.groups.map(({ name, summary, files, added, removed }) => (
      { name, ...summary && { summary }, files, added, removed }
    )),
    files: recap.rows.map(fileData),
    uncounted: recap.uncounted,
    gaps: recap.gaps,
    notes: recap.notes,
    ...noDiff && { no_diff: noDiff },
    ...derived?.blast && { blast: derived.blast },
  };
}

function fileData(row: Row): FileData {
  const symbols = row.symbols?.map(({ usedBy, ...symbol }) => (
    { ...symbol, ...usedBy && { used_by: usedBy } }
  ));
  return {
    path: row.path,
    ...row.oldPath && { old_path: row.oldPath },
    status: row.status,
    added: row.added,
    removed: row.removed,
    binary: row.binary,
    kind: row.kind,
    group: row.group,
    label: flaggedLabel(row),
    label_source: row.labelSource === "rule" ? "rule" : "labels",
    flags: row.flags,
    ...row.lines && { lines: row.lines },
    ...symbols && { symbols },
  };
}

/** What `JSON.stringify` leaves raw: bidi overrides and some controls, but not its own newlines. */
const LEFT_RAW = new RegExp(`(?!\\n)${UNPRINTABLE.source}`, "gu");

/** JSON that is safe to print. */
export function jsonText(value: unknown): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(LEFT_RAW, escape)}\n`;
}
