/** The recap for programs. Keys may be added, and are never renamed. */
import { UNPRINTABLE } from "../base/text.ts";
import { sumCauses } from "../recap/tally.ts";
import { flaggedLabel } from "../recap/flags.ts";
import type * as Model from "../recap/types.ts";

type OfRow = "path" | "status" | "added" | "removed" | "binary" | "kind" | "group" | "label";

/** One changed file. A name that text cannot hold is in git's C-quoted form. */
export interface FileData extends Pick<Model.Row, OfRow | "flags" | "lines"> {
  readonly old_path?: string;
  readonly label_source: "rule" | "labels";
  readonly symbols?:
    readonly (Omit<Model.ChangedSymbol, "usedBy"> & { readonly used_by?: readonly string[] })[];
}

type OfRecap = "totals" | "name" | "digest" | "kinds" | "uncounted" | "gaps" | "notes";

/** What `--format json` prints. */
export interface RecapData extends Pick<Model.Recap, OfRecap> {
  readonly range: Omit<Model.Range, "paths" | "lastSeen"> & {
    readonly paths?: readonly string[];
    readonly last_seen?: string;
  };
  readonly gate_status: Model.GateStatus;
  /** Changed lines by cause. Like `facts`, it is left out where only counts were asked for. */
  readonly lines?: Model.Causes;
  readonly facts?: readonly Model.Fact[];
  /** Newest first, without merges, and at most 1,000. */
  readonly commits?: readonly Pick<Model.Commit, "id" | "subject" | "breaking">[];
  readonly intent?: string;
  readonly intent_status: "stated" | "absent";
  readonly summary?: string;
  readonly groups: readonly (Model.Tally & { readonly name: string; readonly summary?: string })[];
  readonly files: readonly FileData[];
  readonly no_diff?: Model.NoDiff;
  readonly blast?: Model.Blast;
}

export function recapData(recap: Model.Recap): RecapData {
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

function fileData(row: Model.Row): FileData {
  const { path, oldPath, status, added, removed, binary, kind, group, flags, lines } = row;
  const symbols = row.symbols?.map(({ usedBy, ...symbol }) => (
    { ...symbol, ...usedBy && { used_by: usedBy } }
  ));
  const fromGit = { path, ...oldPath && { old_path: oldPath }, status, added, removed, binary };
  const source = row.labelSource === "rule" ? "rule" : "labels";
  const words = { kind, group, label: flaggedLabel(row), label_source: source, flags } as const;
  return { ...fromGit, ...words, ...lines && { lines }, ...symbols && { symbols } };
}

/** What `JSON.stringify` leaves raw: bidi overrides and some controls, but not its own newlines. */
const LEFT_RAW = new RegExp(`(?!\\n)${UNPRINTABLE.source}`, "gu");

/** JSON that is safe to print. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(LEFT_RAW, jsonEscape)}\n`;
}

export function jsonEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
