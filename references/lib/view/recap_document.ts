/** A recap as a document. Each section is written here, once for every face. */
import { grouped, plural } from "../base/text.ts";
import { CAUSES, sumCauses } from "../recap/causes.ts";
import { isUncommitted } from "../recap/ends.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import { tally } from "../recap/tally.ts";
import type { Commit, Fact, NoDiff, Recap, Statement } from "../recap/types.ts";
import { type BlastList, blastNotes } from "./blast_view.ts";
import {
  type Block,
  type Bullets,
  code,
  type Document,
  type Footer,
  type Ledger,
  type List,
  type Log,
  own,
  type Paragraph,
  plain,
  type Span,
  strong,
  words,
} from "./document.ts";
import type { Layout } from "./layout.ts";
import { briefly, linked, listed, listedUnder, spellingsOf } from "./list.ts";
import type { Linker } from "./permalinks.ts";
import * as say from "./phrases.ts";

const paragraph = (type: Paragraph["type"], ...text: Span[]): Paragraph => ({ type, text });
const note = (text: string): Paragraph => paragraph("note", words(text));

/** Where a document is to stand. */
export interface Setting {
  /** With none, facts have `path:line`. */
  readonly link?: Linker;
  /** Under somebody's prose, the facts that it mentions. */
  readonly told?: ReadonlySet<Fact>;
  /** The reader of a screen ran the command, and so is given its advice. */
  readonly isScreen?: boolean;
}

/** What says nothing is left out. */
export function recapDocument(recap: Recap, layout: Layout, setting: Setting = {}): Document {
  if (recap.noDiff) return card(recap, recap.noDiff);
  const { told, isScreen } = setting;
  // The facts' links go once the last row has, and before any fact does.
  const hasRows = layout.sections.some(({ lines }) => lines[0]?.sort !== "rest");
  const link = hasRows ? setting.link : undefined;
  const bullets = (lines: readonly Statement[], lead?: string): Bullets[] => {
    const items = lines.map((line) =>
      isScreen && layout.isTight ? briefly(line) : linked(line, link)
    );
    return items.length > 0 ? [{ type: "bullets", lead, items }] : [];
  };
  const kinds = showsKinds(recap) ? [paragraph("small", own(say.kindSplit(recap)))] : [];
  const rest = [
    ledgerOf(recap, layout, setting),
    ...layout.isTight && (isScreen || layout.stated < MOST_STATED) ? [] : logOf(recap),
    ...say.gapLines(recap).map(note),
    ...blastSection(recap, layout.blast),
    footerOf(recap, layout, isScreen),
  ];
  if (!told) {
    const list = bullets(listed(recap.derived, layout.stated));
    return [
      ...opening(recap),
      paragraph("headline", ...headline(recap)),
      ...kinds,
      ...list,
      ...rest,
    ];
  }
  const { inSight = [], away = [] } = recap.derived
    ? listedUnder(told, recap.derived, layout.stated)
    : {};
  const blocks = [...opening(recap), ...kinds, ...bullets(away), ...rest];
  return [
    ...bullets(inSight, "Also in this change:"),
    { type: "aside", title: plain(headline(recap)), blocks },
  ];
}

/** The summary, or else a lone commit's subject, and then any intent. */
function opening({ summary, intent, derived, range }: Recap): Paragraph[] {
  const [only, other] = isUncommitted(range.head) ? [] : derived?.commits ?? [];
  const title = only && !other && !summary ? clippedSubject(only) : "";
  return [
    ...summary ? [paragraph("body", strong(words(summary)))] : [],
    // In quotes, a subject cannot be taken for an intent, or for a line of the recap's own.
    ...title
      ? [paragraph("body", words(/^Intent: |[·◆│]/.test(title) ? `"${title}"` : title))]
      : [],
    ...intent ? [paragraph("body", own("Intent: "), words(intent))] : [],
  ];
}

function footerOf(recap: Recap, layout: Layout, isScreen = false): Footer {
  const lines = layout.sections.flatMap(({ lines }) => lines);
  const notes = [
    ...recap.notes,
    ...lines.some(({ pair }) => pair) ? [say.PAIR_NOTE] : [],
    ...isScreen ? say.adviceOf(recap, layout) : [],
  ];
  const isShort = isScreen && layout.isTight;
  const sum = own(`Σ rows = ${say.counts(tally(lines))} == headline ✓`);
  return {
    type: "footer",
    notes: notes.map((text) => [words(`note: ${text}`)]),
    lines: [...say.rangeLines(recap).map(code), ...isShort ? [] : [sum]].map((span) => [span]),
    trailer: [own(isShort ? `gate: ${recap.gateStatus}` : say.trailer(recap))],
  };
}

export const MOST_SUBJECTS = 10;

function clippedSubject({ subject }: Commit): string {
  return subject.length > 120 ? `${subject.slice(0, 119).toWellFormed()}…` : subject;
}

function logOf({ derived, range }: Recap): Log[] {
  const { commits = [] } = derived ?? {};
  if (commits.length < (isUncommitted(range.head) ? 1 : 2)) return [];
  const isCut = commits.length > MOST_SUBJECTS;
  const title = isCut ? `The last ${MOST_SUBJECTS} commits` : plural(commits.length, "commit");
  return [{ type: "log", title, subjects: commits.slice(0, MOST_SUBJECTS).map(clippedSubject) }];
}

/** What stands in for a recap when there is no git or no change. */
function card(recap: Recap, { cause, next }: NoDiff): Document {
  return [
    { type: "card", lines: ["NO DIFF", cause] },
    ...[
      ...say.rangeLines(recap),
      ...say.gapLines(recap),
      ...recap.notes.map((text) => `note: ${text}`),
      `→ Next: ${next}`,
    ].map(note),
    paragraph("small", own(say.trailer(recap))),
  ];
}

function headline(recap: Recap): Span[] {
  const size = own(say.sized(recap.totals));
  if (!say.speaksOfReading(recap.rows)) return [size];
  const lines = sumCauses(recap.rows);
  const others = CAUSES.filter((cause) => cause !== "read" && lines[cause] > 0)
    .map((cause) => own(` · ${grouped(lines[cause])} ${cause}`));
  return [size, own(" · "), strong(own(`${plural(lines.read, "line")} to read`)), ...others];
}

/** With no labels file, the groups are the kinds. */
function showsKinds(recap: Recap): boolean {
  return recap.kinds.length > 1 &&
    (say.labelOrigin(recap) !== "rules" || say.hasWrittenHeadings(recap));
}

/** What a recap of this change may say in lines of its own, but for its figures. */
export function ruleTexts(
  { derived, name = "", notes = [], gaps = [] }: Partial<
    Pick<Recap, "derived" | "name" | "notes" | "gaps">
  >,
): string[] {
  const subjects = derived?.commits.slice(0, MOST_SUBJECTS).map(clippedSubject) ?? [];
  return [
    name,
    ...subjects.flatMap((subject) => [subject, `"${subject}"`]),
    ...listed(derived, MOST_STATED).flatMap(spellingsOf),
    ...[notes, gaps, derived?.unexamined ?? [], say.PAIR_NOTE].flat(),
  ];
}

function ledgerOf(recap: Recap, { sections, isTight }: Layout, { link, told }: Setting): Ledger {
  return {
    type: "ledger",
    sections,
    caption: told ? undefined : say.caption(recap.kinds),
    showsReading: say.speaksOfReading(recap.rows),
    ruleMark: say.labelOrigin(recap) === "both" ? say.RULE_MARK : "",
    link: isTight ? undefined : link,
  };
}

function blastSection({ derived, rows }: Recap, lists: readonly BlastList[]): Block[] {
  const blast = derived?.blast;
  if (!blast) return [];
  const notes = blastNotes(blast, rows, lists);
  const broken = blast.dangling.length + blast.dangling_names.length;
  const alarm = broken > 0 ? `, with ${plural(broken, "broken import")}` : "";
  return [{
    type: "aside",
    title: `Blast radius${alarm}, derived from imports and not attested by git`,
    blocks: [...lists.map(listOf), ...notes.map((text) => note(`note: ${text}`))],
  }];
}

function listOf({ title, items, more }: BlastList): List {
  const shown = items.map(({ subject, detail }) => ({
    subject: [code(subject)],
    detail: [words(detail)],
  }));
  const rest = { subject: [own(`and ${more} more`)], detail: [] };
  return { type: "list", title, items: more > 0 && shown.length > 0 ? [...shown, rest] : shown };
}
