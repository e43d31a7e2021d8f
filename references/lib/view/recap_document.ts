/** A recap as a document. Each section is written here, once for every face. */
import { tally } from "../recap/tally.ts";
import type { Recap } from "../recap/types.ts";
import type { BlastList } from "./blast_view.ts";
import {
  type Block,
  code,
  type Document,
  type Ledger,
  type List,
  own,
  type Paragraph,
  type Span,
  strong,
  words,
} from "./document.ts";
import * as say from "./phrases.ts";
import type { Line, View } from "./view.ts";

const RULE: Block = { type: "rule" };

const paragraph = (type: Paragraph["type"], ...text: Span[]): Paragraph => ({ type, text });
const note = (text: string): Paragraph => paragraph("note", words(text));

const SECTIONS = {
  title: ({ recap }) => [paragraph("body", words(say.title(recap)))],
  headline: ({ recap }) =>
    recap.noDiff ? [{ type: "card", lines: ["NO DIFF", recap.noDiff.cause] }] : [
      paragraph("headline", own(say.sized(recap.totals))),
      paragraph("small", own(say.kindSplit(recap))),
    ],
  range: ({ recap }) => say.rangeLines(recap).map((line) => paragraph("note", code(line))),
  summary: ({ recap: { summary } }) =>
    summary ? [paragraph("body", strong(own("→ PR summary:")), own(" "), words(summary))] : [],
  rows: (view) => view.recap.noDiff ? [] : [ledgerOf(view)],
  sum: (view) => view.recap.noDiff ? [] : [RULE, paragraph("total", own(sumLine(view)))],
  next: ({ recap: { noDiff } }) =>
    noDiff ? [RULE, paragraph("total", own(`→ Next: ${noDiff.next}`))] : [],
  notes: (view) => say.noteLines(view).map(note),
  blast: blastSection,
  trailer: ({ recap }) => [paragraph("small", own(say.trailer(recap)))],
} satisfies Record<string, (view: View) => Block[]>;

export type Section = keyof typeof SECTIONS;

export function recapDocument(view: View, sections: readonly Section[]): Document {
  return sections.flatMap((name): Block[] => SECTIONS[name](view));
}

export function ledgerOf({ recap, sections }: View): Ledger {
  const labelOf = labeller(recap);
  return {
    type: "ledger",
    groups: sections.map((section) => ({
      subject: [words(section.name)],
      size: section,
      label: [words(section.summary)],
      rows: section.lines.map((line) => ({
        status: line.status,
        pair: line.pair,
        subject: subjectOf(line),
        size: line,
        label: [words(labelOf(line))],
      })),
    })),
  };
}

/** What a line is about: `a.ts`, `a.ts → b.ts` or `12 more files`. */
function subjectOf({ lead, paths }: Line): Span[] {
  const named = paths.flatMap((path, at) => at > 0 ? [own(" → "), code(path)] : [code(path)]);
  return lead ? [own(named.length > 0 ? `${lead} ` : lead), ...named] : named;
}

/** Gives each line its label, marking those from rules where the recap has both sorts. */
function labeller(recap: Recap): (line: Line) => string {
  const mark = say.labelOrigin(recap) === "both" ? say.RULE_MARK : "";
  return ({ label, byRule }) => byRule ? label + mark : label;
}

/** Adds up what is shown. */
function sumLine({ sections }: View): string {
  return `Σ rows = ${say.counts(tally(sections.flatMap(({ lines }) => lines)))} == headline ✓`;
}

function blastSection({ recap: { blast, noDiff }, blast: lists }: View): Block[] {
  if (!blast || noDiff) return [];
  const notes = [
    ...blast.importers.length === 0 ? ["no importers were found"] : [],
    ...blast.notes,
    ...lists.some(({ more }) => more > 0) ? ["--format json has these lists whole"] : [],
  ];
  return [
    RULE,
    paragraph("heading", own("Blast radius, derived from imports and not attested by git")),
    ...lists.map(listOf),
    ...notes.map((text) => note(`note: ${text}`)),
    RULE,
  ];
}

export function listOf({ title, items, more }: BlastList): List {
  const shown = items.map(({ subject, detail }) => ({
    subject: [code(subject)],
    detail: [words(detail)],
  }));
  const rest = { subject: [own(`and ${more} more`)], detail: [] };
  return { type: "list", title, items: more > 0 && shown.length > 0 ? [...shown, rest] : shown };
}
