/** What the person who comes back is shown: one headline and a What / Where / Status table. */
import { heaviestFirst } from "../base/collections.ts";
import { grouped, oneLine } from "../base/text.ts";
import { jsonText } from "../faces/json.ts";
import { overviewMarkdown } from "../faces/markdown.ts";
import { measureFor } from "../faces/measure.ts";
import { overviewScreen, type Terminal } from "../faces/terminal.ts";
import { shortEnds } from "../recap/identity.ts";
import { type Fact, MOST_STATED, type Range } from "../recap/types.ts";
import type { Overview } from "../view/document.ts";

export interface StatusRow {
  readonly what: string;
  readonly where: string;
  readonly status: string;
  readonly context?: string;
}

export interface Orientation {
  /** The mode that was used, which a fallback makes another than the one asked for. */
  readonly mode: "session" | "arc" | "commit" | "push" | "pull" | "project" | "since" | "range";
  readonly headline: string;
  /** What was looked at. It has ends where that was a range of commits. */
  readonly range: Pick<Range, "spec"> & Partial<Pick<Range, "base" | "head">>;
  /** Of what came in, where that is the question. */
  readonly facts?: readonly Fact[];
  /** What git could not tell. */
  readonly gaps?: readonly string[];
  readonly notes: readonly string[];
  readonly rows: readonly StatusRow[];
  /** How many more rows there are than were read. */
  readonly more?: number;
}

export function withNote(note: string, orientation: Orientation): Orientation {
  return { ...orientation, notes: [note, ...orientation.notes] };
}

/** A list of commits or files is read at a glance or not at all. A list of projects is the point. */
const MOST_ROWS = { usual: 25, project: 100 };

export async function drawOrientation(
  orientation: Orientation,
  terminal: Terminal,
  format?: string,
): Promise<string> {
  if (format === "json") return jsonText(orientation);
  const overview = overviewOf(orientation);
  if (format === "markdown") return overviewMarkdown(overview);
  return overviewScreen(overview, terminal, await measureFor([JSON.stringify(overview)]));
}

function overviewOf(orientation: Orientation): Overview {
  const { mode, headline, range, facts = [], gaps = [], notes, rows, more = 0 } = orientation;
  const shown = rows.slice(0, mode === "project" ? MOST_ROWS.project : MOST_ROWS.usual);
  const left = rows.length - shown.length + more;
  const { spec, base = null, head = null } = range;
  return {
    headline: oneLine(headline),
    list: factLines(facts).map(oneLine),
    notes: [
      `range: ${spec}${base ? ` · ${shortEnds({ base, head })}` : ""}`,
      ...gaps.map((text) => `partial: ${text}`),
      ...notes.map((text) => `note: ${text}`),
    ].map(oneLine),
    columns: ["What", "Where", "Status"],
    rows: shown.map(({ what, where, status, context = "" }) => (
      { cells: [what, where, status].map(oneLine), context: oneLine(context) }
    )),
    ending: left > 0 ? `and ${left} more` : "",
  };
}

/** Facts of these types ask the reader to run or set something, so they come first. */
const TO_ACT_ON = ["migration", "dependency", "setting"];

/** The types take turns, and those to act on have two before any other. A last line counts the rest. */
export function factLines(facts: readonly Fact[]): string[] {
  const distinct = new Map(facts.map((fact) => [fact.text, fact]));
  const byType = Map.groupBy(distinct.values(), ({ type }) => type);
  const inOrder = [...new Set([...TO_ACT_ON, ...byType.keys()])]
    .flatMap((type) => byType.get(type)?.map(({ text }, turn) => ({ type, text, turn })) ?? []);
  const soonest = heaviestFirst(inOrder, ({ type, turn }) => 2 * +TO_ACT_ON.includes(type) - turn);
  const shown = new Set(soonest.slice(0, MOST_STATED));
  const lines = inOrder.filter((fact) => shown.has(fact)).map(({ text }) => text);
  const rest = Map.groupBy(inOrder.filter((fact) => !shown.has(fact)), ({ type }) => type);
  const counts = [...rest].map(([type, own]) => `${grouped(own.length)} ${type}`).join(", ");
  return counts ? [...lines, `and ${grouped(inOrder.length - shown.size)} more: ${counts}`] : lines;
}
