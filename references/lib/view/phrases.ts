/** The wording that every face for people shares. Pasted recaps hold it, and are read back. */
import { quoted, shownPath } from "../base/paths.ts";
import { plural } from "../base/text.ts";
import { isUncommitted, shortEnds } from "../recap/ends.ts";
import { tally } from "../recap/tally.ts";
import type { Counts, Recap, Status, Tally } from "../recap/types.ts";
import type { BlastList } from "./blast_view.ts";
import type { Line, View } from "./view.ts";

export const MARKS: Readonly<Record<Status, string>> = { A: "+", M: "~", D: "−", R: "→" };
export const FOLD_MARK = "…";
/** Follows a rule's label where others came from a labels file. */
const RULE_MARK = "°";

export function counts({ added, removed }: Counts): string {
  return `+${added} / −${removed}`;
}

export function title({ name, intent }: Recap): string {
  return intent ? `${name} — ${intent}` : name;
}

/** `3 files · +15 / −3`. */
export function sized(sum: Tally): string {
  return `${plural(sum.files, "file")} · ${counts(sum)}`;
}

export function headline({ totals }: Recap): string {
  return sized(totals);
}

export function kindSplit({ kinds }: Recap): string {
  return kinds.map((sum) => `${counts(sum)} ${sum.kind}`).join(" · ");
}

/** The `range:` line, and the `only:` line where there is a filter. */
export function rangeLines({ range, digest }: Recap): string[] {
  const { spec, base, head, paths } = range;
  const parts = [spec];
  if (base) parts.push(shortEnds(range));
  if (isUncommitted(head)) parts.push(`digest ${digest}`);
  const filter = paths.map((path) => /^"|\s/.test(path) ? quoted(path) : shownPath(path));
  return [`range: ${parts.join(" · ")}`, ...paths.length ? [`only: ${filter.join(" ")}`] : []];
}

export function markOf({ status }: Line): string {
  return status ? MARKS[status] : FOLD_MARK;
}

/** Brackets a delete and an add of the same name. */
export function pairMark({ pair }: Line): string {
  return pair ? { first: "┌", second: "└" }[pair] : "";
}

/** What a line is about: `a.ts`, `a.ts → b.ts` or `12 more files`. */
export function subjectOf({ lead, paths }: Line, dress = (path: string) => path): string {
  const named = paths.map(dress).join(" → ");
  return lead && named ? `${lead} ${named}` : lead || named;
}

/** Gives each line its label, marking those from rules where the view has both sorts. */
export function labeller({ recap }: View): (line: Line) => string {
  const mark = labelOrigin(recap) === "both" ? RULE_MARK : "";
  return ({ label, byRule }) => byRule ? label + mark : label;
}

/** Adds up what is shown. */
export function sumLine({ sections }: View): string {
  return `Σ rows = ${counts(tally(sections.flatMap(({ lines }) => lines)))} == headline ✓`;
}

export function noteLines({ recap, folded, paired }: View): string[] {
  const notes = [...recap.notes];
  if (paired) notes.push("┌└ is a delete and an add of the same name, too unlike to be a move");
  if (folded) {
    notes.push("rows marked … are folded; to list every file, use --format text with no --budget");
  }
  return [...recap.gaps.map((gap) => `partial: ${gap}`), ...notes.map((note) => `note: ${note}`)];
}

export const BLAST_HEADING = "Blast radius, derived from imports and not attested by git";

export function blastItems({ items, more }: BlastList): string[] {
  const lines = items.map(({ subject, detail }) => detail ? `${subject}: ${detail}` : subject);
  return more > 0 && items.length > 0 ? [...lines, `and ${more} more`] : lines;
}

/** What a blast radius says besides its lists. */
export function blastNotes({ recap: { blast }, blast: lists }: View): string[] {
  if (!blast) return [];
  const notes = [...blast.notes];
  if (blast.importers.length === 0) notes.unshift("no importers were found");
  if (lists.some(({ more }) => more > 0)) notes.push("--format json has these lists whole");
  return notes.map((note) => `note: ${note}`);
}

export function trailer(recap: Recap): string {
  if (recap.gateStatus === "barren") return "Trust: ◌◌◌ · [gate: barren · attested: false]";
  const labels = {
    rules: "labels from rules",
    file: "labels from a labels file",
    both: `labels from a labels file (${RULE_MARK} from rules)`,
  }[labelOrigin(recap)];
  const alsoWritten = labelOrigin(recap) === "rules" && hasWrittenHeadings(recap)
    ? ", other words from a labels file"
    : "";
  const trust = recap.gateStatus === "clean" ? "◆◆◆" : "◆◆◌";
  return `Trust: ${trust} counts from git · ${labels}${alsoWritten} · gate: ${recap.gateStatus}`;
}

function labelOrigin({ rows }: Recap): "rules" | "file" | "both" {
  if (rows.every((row) => row.labelSource === "rule")) return "rules";
  return rows.some((row) => row.labelSource === "rule") ? "both" : "file";
}

function hasWrittenHeadings({ summary, groups, rows }: Recap): boolean {
  return summary !== "" || groups.some((group) => group.summary !== "") ||
    rows.some((row) => row.group !== row.kind);
}
