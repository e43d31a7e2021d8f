/** What a face for people is given: all of its wording, with nothing on how it looks. */
import { grouped, plural, quoted, shownPath, withDots } from "../base/text.ts";
import { isUncommitted, shortEnds, shortId, VERSION } from "../recap/identity.ts";
import { CAUSES, sumCauses, sumToRead, tally } from "../recap/tally.ts";
import { type Counts, type Derived, type Fact, MOST_STATED, type NoDiff } from "../recap/types.ts";
import type { Recap, Row, Tally } from "../recap/types.ts";
import { blastPart } from "./blast_view.ts";
import { listed, listedUnder, spellingsOf } from "./list.ts";
import { isCut, type Layout, type TableLine } from "./table.ts";

export type Document = ReturnType<typeof documentOf>;
export type Card = ReturnType<typeof cardOf>;

/** What catching up shows: no recap, but a headline, some facts and a table of words. */
export interface Overview {
  readonly headline: string;
  readonly list: readonly string[];
  readonly notes: readonly string[];
  readonly columns: readonly string[];
  readonly rows: readonly { readonly cells: readonly string[]; readonly context: string }[];
  readonly ending: string;
}

/** As many as the text of earlier releases listed. */
const MOST_SUBJECTS = 10;
const RULE_MARK = "°";
const PAIR_NOTE = "┌└ is a delete and an add of the same name, too unlike to be a move";

const note = (text: string): string => `note: ${text}`;

/**
 * A recap's parts, in the order that every face has them. A part with nothing to say is empty.
 *
 * @param told Under somebody's prose, the facts that it mentions.
 */
export function documentOf(recap: Recap, layout: Layout, told?: ReadonlySet<Fact>) {
  const { derived, rows, summary, intent } = recap;
  const { groups, stated, isTight } = layout;
  const [authors, showsReading] = [authorsOf(recap), speaksOfReading(rows)];
  const lines = groups.flatMap(({ lines }) => lines);
  const parted = told && listedUnder(told, derived ?? { statements: [] }, stated);
  return {
    /** Under somebody's prose, the facts that it leaves out. All else then steps back. */
    inSight: parted?.inSight,
    summary,
    subject: summary ? "" : loneSubject(recap),
    intent,
    /** The size, how much is to read, and why the rest is not. */
    headline: [sized(recap.totals), ...showsReading ? reading(rows) : [""] as const] as const,
    /** With no labels file the groups are the kinds, so the split is not given twice. */
    kinds: recap.kinds.length > 1 && authors !== "rules" ? kindSplit(recap.kinds) : "",
    list: parted?.away ?? listed(derived, stated),
    groups,
    lines,
    /** What stands for the table, in a face that puts a long one away. */
    caption: caption(recap.kinds),
    /** Whether each row says how much of it is to read. */
    showsReading,
    /** What follows a rule's label, where others were written. */
    ruleMark: authors === "both" ? RULE_MARK : "",
    gaps: gapLines(recap),
    blast: blastPart(recap, layout.listed),
    notes: [...recap.notes, ...lines.some(({ bracket }) => bracket) ? [PAIR_NOTE] : []].map(note),
    range: rangeLines(recap),
    sum: `Σ rows = ${counts(tally(lines))} == headline ✓`,
    trailer: trailer(recap, authors),
    isTight,
  };
}

/** The reader of a screen ran the command, and so is given its advice, and less of the footer. */
export function screenDocumentOf(recap: Recap, layout: Layout): Document {
  const document = documentOf(recap, layout);
  return {
    ...document,
    notes: [...document.notes, ...adviceOf(recap, layout).map(note)],
    ...layout.isTight && { sum: "", trailer: `gate: ${recap.gateStatus}` },
  };
}

/** What stands in for a recap when there is no git or no change. */
export function cardOf(recap: Recap, { cause, next }: NoDiff) {
  return {
    box: ["NO DIFF", cause] as const,
    notes: [...rangeLines(recap), ...gapLines(recap), ...recap.notes.map(note), `→ Next: ${next}`],
    trailer: trailer(recap, authorsOf(recap)),
  };
}

/** What a recap of this change may say in lines of its own, but for its figures. */
export function ruleTexts(recap: Partial<Recap>): string[] {
  const { derived, name = "", notes = [], gaps = [] } = recap;
  return [
    ...subjectsOf(derived).flatMap((subject) => [subject, `"${subject}"`]),
    ...listed(derived, MOST_STATED).flatMap(spellingsOf),
    ...[name, notes, gaps, derived?.unexamined ?? [], PAIR_NOTE].flat(),
  ];
}

export function subjectsOf(derived?: Derived): string[] {
  const clipped = (text: string) => text.replace(/(?<=^.{119}).{2,}/su, "…");
  return (derived?.commits ?? []).slice(0, MOST_SUBJECTS).map(({ subject }) => clipped(subject));
}

/** The subject of a commit that is the whole change. */
function loneSubject({ derived, range }: Recap): string {
  const [subject, other] = subjectsOf(derived);
  if (!subject || other !== undefined || isUncommitted(range.head)) return "";
  // In quotes, a subject cannot be taken for an intent, or for a line of the recap's own.
  return /^Intent: |[·◆│]/.test(subject) ? `"${subject}"` : subject;
}

/** How much is to read, and then why the rest is not. */
export function reading(rows: readonly Row[]): [toRead: string, ...causes: string[]] {
  const lines = sumCauses(rows);
  const others = CAUSES.filter((cause) => cause !== "read" && lines[cause] > 0)
    .map((cause) => `${grouped(lines[cause])} ${cause}`);
  return [`${plural(lines.read, "line")} to read`, ...others];
}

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

export function kindSplit(kinds: readonly (Counts & { kind: string })[]): string {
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

export function labelOf({ ruleMark }: Document, { label, byRule }: TableLine): string {
  return byRule ? label + ruleMark : label;
}

/** Lines to read are worth a mention only where a fifth of the change, or more, can be skipped. */
export function speaksOfReading(rows: readonly Row[]): boolean {
  const { added, removed } = tally(rows);
  const spared = added + removed - sumToRead(rows);
  return spared > 0 && 5 * spared >= added + removed;
}

/** `24 to read`, where the rows say how much is. */
export function readCell({ showsReading }: Document, { toRead }: { toRead: number }): string {
  return showsReading ? `${grouped(toRead)} to read` : "";
}

export function gapLines({ gaps }: Recap): string[] {
  return gaps.map((gap) => `partial: ${gap}`);
}

/** What whoever ran the command might do next. */
export function adviceOf({ advice = [] }: Recap, layout: Layout): readonly string[] {
  if (!isCut(layout)) return advice;
  return [...advice, "to list every file, use --format text with no --budget"];
}

/** Who wrote the labels, as the trailer says it. Under `headings`, only other words were written. */
const AUTHORS = {
  rules: "labels from rules",
  headings: "labels from rules, other words from a labels file",
  file: "labels from a labels file",
  both: `labels from a labels file (${RULE_MARK} from rules)`,
};

function authorsOf({ summary, groups, rows }: Recap): keyof typeof AUTHORS {
  const isByRule = ({ labelSource }: Row): boolean => labelSource === "rule";
  if (!rows.every(isByRule)) return rows.some(isByRule) ? "both" : "file";
  const isWritten = summary || groups.some((group) => group.summary) ||
    rows.some((row) => row.group !== row.kind);
  return isWritten ? "headings" : "rules";
}

function trailer({ derived, gateStatus }: Recap, authors: keyof typeof AUTHORS): string {
  if (gateStatus === "barren") return "Trust: ◌◌◌ · [gate: barren · attested: false]";
  return withDots(
    `Trust: ${gateStatus === "clean" ? "◆◆◆" : "◆◆◌"} counts from git`,
    AUTHORS[authors],
    `gate: ${gateStatus}`,
    !derived && "counts only",
    derived?.basis.attributes && `attributes ${derived.basis.attributes}`,
    `diff-recap ${VERSION}`,
  );
}
