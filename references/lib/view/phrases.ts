/** The wording that every face for people shares. */
import { quoted, shownPath } from "../base/paths.ts";
import { grouped, plural, withDots } from "../base/text.ts";
import { sumToRead } from "../recap/causes.ts";
import { isUncommitted, shortEnds, shortId } from "../recap/ends.ts";
import { tally } from "../recap/tally.ts";
import type { Counts, Recap, Row, Tally } from "../recap/types.ts";
import { VERSION } from "../recap/version.ts";
import { code, type Ledger, type List, own, plain, type Span, words } from "./document.ts";
import { isCut, type Layout } from "./layout.ts";
import type { Line } from "./table.ts";

const MARKS = { A: "+", M: "~", D: "−", R: "→", bulk: "…", rest: "…" };
/** Follows a rule's label where others came from a labels file. */
export const RULE_MARK = "°";

export function counts({ added, removed }: Counts): string {
  return `+${grouped(added)} / −${grouped(removed)}`;
}

/** `3 files · +15 / −3`. */
export function sized(sum: Tally): string {
  return `${plural(sum.files, "file")} · ${counts(sum)}`;
}

/** `14 files: 9 source, 4 tests, 1 docs`. */
export function caption(kinds: Recap["kinds"]): string {
  const parts = kinds.map(({ files, kind }) => `${grouped(files)} ${kind}`);
  return `${plural(tally(kinds).files, "file")}: ${parts.join(", ")}`;
}

export function kindSplit({ kinds }: Recap): string {
  return kinds.map((sum) => `${counts(sum)} ${sum.kind}`).join(" · ");
}

/** The `range:` line, and the `only:` line where there is a filter. */
export function rangeLines({ range, digest, derived, noDiff }: Recap): string[] {
  const { spec, base, head, paths } = range;
  const parts = [spec];
  if (base) parts.push(shortEnds(range));
  if (isUncommitted(head)) parts.push(`digest ${digest}`);
  if (derived?.basis.content && !noDiff) parts.push(`content ${derived.basis.content}`);
  if (range.lastSeen) parts.push(`last seen ${shortId(range.lastSeen)}`);
  const filter = paths.map((path) => /^"|\s/.test(path) ? quoted(path) : shownPath(path));
  return [`range: ${parts.join(" · ")}`, ...paths.length ? [`only: ${filter.join(" ")}`] : []];
}

export function markOf({ sort }: Line): string {
  return MARKS[sort];
}

/** Brackets a delete and an add of the same name. */
export function pairMark({ pair }: Line): string {
  return pair ? { first: "┌", second: "└" }[pair] : "";
}

/** What a line is about: `a.ts`, `a.ts → b.ts` or `12 more files`. */
export function subjectOf({ lead, paths }: Line, href?: string): Span[] {
  const named = paths.flatMap((path, at) =>
    at < paths.length - 1 ? [code(path), own(" → ")] : [{ ...code(path), href }]
  );
  return lead ? [own(named.length > 0 ? `${lead} ` : lead), ...named] : named;
}

export function labelOf({ ruleMark }: Ledger, { label, byRule }: Line): Span[] {
  return [words(label), own(byRule ? ruleMark : "")];
}

/** Lines to read are worth a mention only where a fifth of the change, or more, can be skipped. */
export function speaksOfReading(rows: readonly Row[]): boolean {
  const { added, removed } = tally(rows);
  const spared = added + removed - sumToRead(rows);
  return spared > 0 && 5 * spared >= added + removed;
}

/** `24 to read`, where the rows say how much is. */
export function readCell({ showsReading }: Ledger, { toRead }: Pick<Line, "toRead">): string {
  return showsReading ? `${grouped(toRead)} to read` : "";
}

/** A list's items, one to a line. */
export function itemLines({ items }: List): string[] {
  return items.map(({ subject, detail }) =>
    [subject, detail].map(plain).filter(Boolean).join(": ")
  );
}

export function gapLines({ gaps }: Recap): string[] {
  return gaps.map((gap) => `partial: ${gap}`);
}

export const PAIR_NOTE = "┌└ is a delete and an add of the same name, too unlike to be a move";

/** For whoever ran the command. */
export function adviceOf(recap: Recap, layout: Layout): string[] {
  const isBlastCut = layout.blast.some(({ more }) => more > 0);
  return [
    ...recap.advice ?? [],
    ...isCut(layout) ? ["to list every file, use --format text with no --budget"] : [],
    ...isBlastCut ? ["for the whole blast radius, use --format json"] : [],
  ];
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
  const { derived, gateStatus } = recap;
  return withDots(
    `Trust: ${trust} counts from git · ${labels}${alsoWritten} · gate: ${gateStatus}`,
    !derived && "counts only",
    derived?.basis.attributes && `attributes ${derived.basis.attributes}`,
    `diff-recap ${VERSION}`,
  );
}

export function labelOrigin({ rows }: Recap): "rules" | "file" | "both" {
  if (rows.every((row) => row.labelSource === "rule")) return "rules";
  return rows.some((row) => row.labelSource === "rule") ? "both" : "file";
}

export function hasWrittenHeadings({ summary, groups, rows }: Recap): boolean {
  return summary !== "" || groups.some((group) => group.summary !== "") ||
    rows.some((row) => row.group !== row.kind);
}
