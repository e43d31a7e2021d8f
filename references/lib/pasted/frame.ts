/**
 * Finds the recaps in a text, and reads their frame. People keep pasted recaps, so this takes no
 * wording from the faces, and goes on reading whatever it has once read.
 */
import { plainPath, storedFromShown } from "../base/paths.ts";
import { CODE_SPAN, spanText, ticked } from "../base/text.ts";
import type { Counts, Range, Tally } from "../recap/types.ts";
import type { Inline, SeenLine } from "./seen.ts";

/** A row or a heading of the table. Its label has its flags and its mark. */
export type Figures = Counts & { readonly toRead?: number; readonly label: string };

/** The sorts of line, and what is read from each. A `broken` one would pass for the frame's. */
type Sorts = {
  headline: Tally & { rest: string };
  split: { parts: readonly (Counts & { kind: string })[] };
  /** A caption counts the files, and may count them again by kind. */
  caption: { totals: readonly number[] };
  group: Figures & { name: string };
  /** A group's line above the table. */
  lead: Figures & { name: string };
  /** The text shows a status twice: as a letter, and as a sign that stands for `markedAs`. */
  file: Figures & { status: string; markedAs?: string; path: string; oldPath?: string };
  /** The folder that holds a fold's files comes after the one that they left, if they moved. */
  fold: Figures & Tally & { folders: readonly string[] };
  folder: { path: string };
  /** The keys are the names in `FOOTER_PARTS`. */
  footer: { said: Partial<Record<string, string>>; sum?: Counts };
  summary: { words: string };
  intent: { words: string };
} & Record<"card" | "table-head" | "furniture" | "fact" | "remark" | "prose" | "broken", unknown>;

type Meaning = { [T in keyof Sorts]: { readonly type: T } & Readonly<Sorts[T]> }[keyof Sorts];

export type FrameLine<T = keyof Sorts> = Extract<Meaning, { type: T }> & SeenLine;

/** The rows under a heading, and its lines above the table. Strays are under no heading. */
export interface PastedGroup {
  readonly heading?: FrameLine<"group">;
  readonly leads: FrameLine<"lead">[];
  readonly rows: FrameLine<"file" | "fold">[];
}

/** The range that a recap says it covers. Other writers' records give only a spec. */
export type NamedRange =
  & Pick<Range, "spec" | "lastSeen" | "paths">
  & Partial<Record<"base" | "head" | "digest" | "content", string>>;

/** The lines of one recap, in order. */
export class PastedRecap {
  readonly range?: NamedRange;
  readonly trailers: FrameLine<"footer">[];
  /** The parts of the Trust line. */
  readonly trailer: Partial<Record<string, string>>;
  /** Whether anybody supplied a label, and whether any words at all. */
  readonly hasLabels: boolean;
  readonly hasWords: boolean;

  constructor(readonly lines: readonly FrameLine[]) {
    const { spec, ...range } = this.saying("spec")[0]?.said ?? {};
    const paths = this.saying("only").flatMap(({ said }) => said.only?.match(FILTER_PATH) ?? []);
    if (spec) this.range = { ...range, spec, paths: paths.map(storedFromShown).map(plainPath) };
    this.trailers = lines.filter(isTrailer);
    const { gate = "barren", byRules, more } = this.trailer = this.trailers[0]?.said ?? {};
    this.hasLabels = !byRules && gate !== "barren";
    this.hasWords = this.hasLabels || Boolean(more);
  }

  all<T extends keyof Sorts>(...types: T[]): FrameLine<T>[] {
    return this.lines.filter((line) => types.includes(line.type as T)) as FrameLine<T>[];
  }

  /** The lines of the footer that have a part. */
  saying(part: string): FrameLine<"footer">[] {
    return this.all("footer").filter(({ said }) => said[part]);
  }

  /** A group may have been given a new name in the table or above it, and then goes by its size. */
  groups(): PastedGroup[] {
    const strays: PastedGroup = { leads: [], rows: [] };
    const groups = [strays];
    for (const line of this.all("group", "file", "fold")) {
      if (line.type === "group") groups.push({ heading: line, leads: [], rows: [] });
      else groups.at(-1)?.rows.push(line);
    }
    const names = new Set(this.all("lead").map(({ name }) => name));
    const sizeOf = (sum?: Counts): string => `${sum?.added} ${sum?.removed}`;
    const byName = Map.groupBy(groups, ({ heading }) => heading?.name);
    const renamed = groups.filter(({ heading }) => heading && !names.has(heading.name));
    const bySize = Map.groupBy(renamed, ({ heading }) => sizeOf(heading));
    for (const lead of this.all("lead")) {
      (byName.get(lead.name)?.[0] ?? bySize.get(sizeOf(lead))?.shift() ?? strays).leads.push(lead);
    }
    return groups;
  }
}

function isTrailer(line: FrameLine): line is FrameLine<"footer"> {
  return line.type === "footer" && Boolean(line.said.trust && line.said.gate);
}

const FLAG = String.raw`(?:binary|symlink|submodule|conflict|LFS pointer|mode \d+ → \d+|was a \w+)`;
const LABEL = new RegExp(String.raw`^(.*?)(?: ?\((${FLAG}(?:, ${FLAG})*)\))?(°)?$`, "s");

/** A label's own words, git's flags after them, and whether it has the mark of a rule's. */
export function partsOf(label: string): { words: string; flags: string[]; hasRuleMark: boolean } {
  const [, words = "", flags, mark] = LABEL.exec(label) ?? [];
  return { words, flags: flags?.split(", ") ?? [], hasRuleMark: Boolean(mark) };
}

// Which lines belong to a recap.

const ROWS = ["table-head", "group", "folder", "file", "fold"];
/** A summary, a commit's subject and an intent. */
const MOST_ABOVE = 3;
/** The words above the facts that stay in sight, under prose. */
const LIST_LEAD = "Also in this change:";

/** What a reader would take for a recap's figures, though it does not parse. */
export const LOOKS_LIKE = {
  headline: /^[\s#~]*\d[\d,]*\s+files?\s*[·•]\s*\+/i,
  counts: /\+\s?\d[\d,]*\s*\/\s*[-−–—]\s?\d/,
};

/** No other text has lines like these, so any of them begins a recap or the remains of one. */
function opens(line: FrameLine): boolean {
  return line.type === "footer"
    ? Boolean(line.sum || line.said.spec && line.said.base)
    : ["headline", "card", "table-head", "file", "fold"].includes(line.type);
}

/** One recap is what stands between the markers. Any other ends in its trailer. */
export function findRecaps(seen: readonly SeenLine[]): PastedRecap[] {
  const lines = frameLines(seen);
  const marked = Map.groupBy(lines.filter(({ markers }) => markers), ({ markers }) => markers);
  const runs: FrameLine[][] = [[]];
  for (const line of lines.filter(({ markers }) => !markers)) {
    runs.at(-1)?.push(line);
    if (isTrailer(line)) runs.push([]);
  }
  // What is left beside a recap with no markers could be taken for part of it.
  const [left = [], beside] = [runs.pop(), runs.at(-1)?.at(-1)];
  const remains = left.filter(({ quotes }) => !beside || quotes === beside.quotes);
  const isMarked = lines.some((line) => line.markers && opens(line));
  const recaps = [...marked.values(), ...runs, isMarked ? [] : remains]
    .map(withoutQuotations).filter((run) => run.some(opens));
  // A copy that is quoted beside a recap is the author's, and so is one line of a recap alone.
  const least = recaps.map((run) => run.find(isTrailer)?.quotes ?? Infinity)
    .reduce((least, depth) => Math.min(least, depth), Infinity);
  const own = recaps.filter((run) => run.some((line) => opens(line) && line.quotes <= least));
  const isWhole = (run: FrameLine[]): boolean =>
    run.filter(opens).length > 1 ||
    run.some((line) => line.type === "footer" && line.sum && line.said.base);
  return own.some(isWhole) ? own.map((run) => new PastedRecap(inContext(run))) : [];
}

/** The text has a long label on the line below its row. */
function frameLines(seen: readonly SeenLine[]): FrameLine[] {
  const lines: FrameLine[] = [];
  for (const line of seen) {
    const row = lines.at(-1);
    const isRow = (row?.type === "file" || row?.type === "fold") && !row.cells && !row.label;
    if (isRow && line.line === row.end + 1 && line.text.startsWith("↳ ")) {
      lines[lines.length - 1] = { ...row, label: line.text.slice("↳ ".length), end: line.end };
    } else lines.push({ ...line, ...parseLine(line) });
  }
  return lines;
}

/** What is quoted above or below a recap is the author's. */
function withoutQuotations(run: readonly FrameLine[]): FrameLine[] {
  const last = run.findLastIndex(isTrailer);
  const depth = run[last]?.quotes;
  const first = run.findIndex((line) => line.quotes === depth && opens(line));
  return run.filter(({ quotes, isListed, markers }, at) =>
    last < 0 || quotes === depth || first >= 0 && first < at && at < last || isListed && markers
  );
}

/** Reads each line again by where it stands: bold words are a summary only at the top, and so on. */
function inContext(run: readonly FrameLine[]): FrameLine[] {
  const start = run.findIndex(opens);
  const { trailer, hasWords } = new PastedRecap(run);

  const isWords = ({ type }: FrameLine): boolean =>
    type === "intent" || type === "summary" && hasWords;
  // Under prose, the headline is the caption of all the rest, and some facts stand above it.
  const hasSteppedBack = run[start]?.source.includes("<summary");
  const lead = run.findLastIndex((line, at) => at < start && line.type !== "fact");
  const firstListed = hasSteppedBack && run[lead]?.text === LIST_LEAD ? lead : start;

  const above = (line: FrameLine, distance: number): Meaning => {
    if (start - distance >= firstListed || line.type === "fact" && line.markers) return line;
    if (line.type === "furniture" && line.block && line.block === run[start]?.block) return line;
    if (isWords(line) && (distance <= MOST_ABOVE || line.markers)) return line;
    if (LOOKS_LIKE.headline.test(line.text)) return { type: "broken" };
    // With no version, the line above the headline has the repository's name and the intent.
    const words = distance === 1 && !trailer.version && /^\S+ — (.+)/.exec(line.source)?.[1];
    return words ? { type: "intent", words } : { type: "prose" };
  };

  let [folder, rowsBlock, isAside] = ["", undefined as number | undefined, false];
  const within = (line: FrameLine, at: number): Meaning => {
    const { type, text, cells, block } = line;
    if (type === "group") folder = "";
    if (line.type === "folder") folder = line.path;
    if (ROWS.includes(type)) rowsBlock = block;
    else if (type !== "prose" && type !== "broken") rowsBlock = undefined;
    if (type === "remark" && text.startsWith("Blast radius")) isAside = true;

    if (line.type === "fold") return { ...line, folders: line.folders.map((own) => folder + own) };
    if (line.type === "file") {
      return { ...line, path: folder + line.path, oldPath: line.oldPath && folder + line.oldPath };
    }
    if (line.type === "summary" && text.startsWith("→ PR summary: ")) return line;
    if (hasSteppedBack && isWords(line) && at - start <= MOST_ABOVE) return line;
    if (type !== "prose" && type !== "summary" && type !== "intent") return line;
    const isCaption = line.source.includes("<summary") && run[at + 1]?.type === "table-head";
    if (isCaption && /\d/.test(text)) return { type: "broken" };
    // A sentence that is typed straight under a table falls into its first column.
    const isAmongRows = block !== undefined && block === rowsBlock && text !== cells?.[0]?.text;
    if (isAmongRows || LOOKS_LIKE.counts.test(text) || LOOKS_LIKE.headline.test(text)) {
      return { type: "broken" };
    }
    return { type: isAside && block ? "remark" : "prose" };
  };
  return run.map((line, at) =>
    ({ ...line, ...at < start ? above(line, start - at) : within(line, at) }) as FrameLine
  );
}

// What one line says, by its spelling alone.

/** More digits than a float holds exactly would be no count of git's. */
const NUMBER = String.raw`(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})`;
const COUNTS = String.raw`\+${NUMBER}\s/\s[−-]${NUMBER}`;
const QUOTED = String.raw`"(?:[^"\\]|\\.){0,20000}"`;
/** Unquoted, a path has no arrow, no two spaces in a row, and no space at either end. */
const PATH = String.raw`(${QUOTED}|[^\s"→][^\s→]*(?: [^\s→]+)*)`;

const FILTER_PATH = new RegExp(String.raw`${QUOTED}|\S+`, "g");

const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`);
const HEADLINE = whole(`(?:## )?${NUMBER} files? · ${COUNTS}(?: · (.+))?`);
const KIND = whole(`${COUNTS} ([a-z]+)`);
const LEAD = whole(String.raw`\*\*(.+?)\*\*(?: · [\d,]+ files?)? · ${COUNTS}(?: ·)? ?(.*)`);
const CAPTION = new RegExp(`^${NUMBER} files?(?:$|: ((?:(?:, )?\\d[\\d,]* [a-z]+)+))`);
const CELLS = whole(`${COUNTS}(?: ${NUMBER})?`);
const PATHS = whole(`${PATH}(?: → ${PATH})?`);
const FOLD = whole(`${NUMBER} (?:more )?files(?:(?: in|:) (.+))?`);
const TEXT_ROW = /^(?:[┌└] )?([+~−→…-]) (.*)◆ (\S.*)$/;
/** The text parts its columns with two spaces or more, which no name that it shows has. */
const TEXT_CELLS = whole(
  String.raw`(\S+(?: \S+)*) {2,}${COUNTS}(?: {2,}${NUMBER} to read(?=  |$))?(?: +(.*))?`,
);
const MARKS: Record<string, string> = { "+": "A", "~": "M", "−": "D", "-": "D", "→": "R" };

/** Remarks hold other people's words, which may have anything in them. */
const REMARK = /^(?:note: |partial: |Blast radius|· )/;
const FURNITURE =
  /^(?:[┌│└].*[┐│┘]$|→ Next: |(?:The last )?\d+ commits?$|The other files in this group$)/;

export function parseLine({ text, source, cells, isListed }: SeenLine): Meaning {
  if (cells) return tableRow(cells);
  if (isListed) return { type: "fact" };
  let found;
  if ((found = TEXT_ROW.exec(text))) return textRow(found);
  if ((found = TEXT_CELLS.exec(text))) {
    const name = (found[1] ?? "").replace(/^"([┌└+~−→…-](?: .*)?)"$/, "$1");
    return { type: "group", name, ...figuresAt(found, 2) };
  }
  if ((found = HEADLINE.exec(text))) {
    const files = numberOf(found[1]);
    return { type: "headline", files, ...countsAt(found, 2), rest: found[4] ?? "" };
  }
  if (source.includes("<summary") && (found = CAPTION.exec(text))) {
    const ofKinds = found[2]?.match(/\d[\d,]*/g)?.reduce((sum, own) => sum + numberOf(own), 0);
    return { type: "caption", totals: [numberOf(found[1]), ofKinds ?? numberOf(found[1])] };
  }
  if ((found = LEAD.exec(source))) {
    return { type: "lead", name: found[1] ?? "", label: found[4] ?? "", ...countsAt(found, 2) };
  }
  if ((found = /^\*\*(?:→ PR summary:\*\* (.+)|(.+)\*\*)$/.exec(source))) {
    return { type: "summary", words: found[1] ?? found[2] ?? "" };
  }
  if ((found = /^Intent: (.+)/.exec(source))) return { type: "intent", words: found[1] ?? "" };
  if (/^│ +NO DIFF +│$/.test(text)) return { type: "card" };
  if (text === LIST_LEAD || FURNITURE.test(text)) return { type: "furniture" };
  if (REMARK.test(text)) return { type: "remark" };

  const kinds = text.split(" · ").map((part) => KIND.exec(part));
  if (!kinds.every((kind) => kind !== null)) return footer(text);
  const parts = kinds.map((kind) => ({ ...countsAt(kind, 1), kind: kind[3] ?? "" }));
  return { type: "split", parts };
}

const BETWEEN_DOTS = new RegExp(`(?<=^| · )(?:${QUOTED}|(?! · ).)+`, "g");
/** The parts may stand in any order, and among any others. */
const FOOTER_PARTS = [
  /^range: (?<spec>.+)/,
  /^(?<base>\w{12})\.\.(?<head>\w{12}|worktree|index)$/,
  /^(?:digest (?<digest>\w+)|content (?<content>\w+)|last seen (?<lastSeen>\w+))$/,
  /^only: (?<only>.+)/,
  /^Σ rows = (?<sum>.+) == headline ✓/,
  /^(?<trust>Trust:) [◆◌ ]*(?:counts from git)?/,
  /^labels from (?:(?<byRules>rules)(?<more>, other words from )?)?(?:a labels file)?(?: \(° from rules\))?/,
  /^(?:\[?gate: (?<gate>\w+)|attested: false\])/,
  /^(?:(?<countsOnly>counts only)|attributes (?<attributes>\w+))$/,
  /^diff-recap (?<version>\d[\w.+-]*)/,
];

function footer(text: string): Meaning {
  if (!/(?:^| · )(?:range: |only: |Σ rows |Trust: )/.test(text)) return { type: "prose" };
  const said: Partial<Record<string, string>> = {};
  for (const part of text.match(BETWEEN_DOTS) ?? []) {
    const found = FOOTER_PARTS.map((pattern) => pattern.exec(part)).find(Boolean);
    for (const [key, value] of Object.entries(found?.groups ?? {})) {
      if (value && said[key]) return { type: "broken" };
      said[key] ??= value;
    }
  }
  const sum = CELLS.exec(said.sum ?? "");
  if (!said.spec && !said.only && !sum && !(said.trust && said.gate)) return { type: "prose" };
  return { type: "footer", said, sum: sum ? countsAt(sum, 1) : undefined };
}

function textRow([, mark = "", cells = "", status = ""]: RegExpExecArray): Meaning {
  const found = TEXT_CELLS.exec(cells);
  if (!found) return { type: "broken" };
  const [subject, figures] = [found[1] ?? "", figuresAt(found, 2)];
  return mark === "…" && status === "Σ"
    ? foldRow(subject, figures)
    : fileRow(subject, figures, status, MARKS[mark] ?? mark);
}

function tableRow(cells: readonly Inline[]): Meaning {
  const [first = "", subject = "", ...rest] = cells.map(({ text }) => text);
  if (subject === "File" && rest[0] === "Lines" && rest.at(-1) === "What changed") {
    return { type: "table-head" };
  }
  if (first === "↳" && /^in .+\/$/.test(subject) && !rest.join("")) {
    return { type: "folder", path: subject.slice("in ".length) };
  }
  const found = CELLS.exec(rest.slice(0, -1).join(" "));
  if (!found) return { type: "prose" };
  const [, name = "", ...others] = cells.map(({ source }) => unbroken(source));
  const figures = { ...figuresAt(found, 1), label: others.at(-1) ?? "" };
  const status = first.replace(/^[┌└] /, "");
  if (!status) return { type: "group", name: name.replace(/^\*\*(.+)\*\*$/, "$1"), ...figures };
  return status === "…" ? foldRow(subject, figures) : fileRow(subject, figures, status);
}

/** Release 0.3.0 cut a long code span into several, with `<wbr>` between them. */
const BROKEN_SPAN = new RegExp(`(?:${CODE_SPAN.source}(?:<wbr>(?=\`))?)+`, "g");

function unbroken(cell: string): string {
  return cell.replace(BROKEN_SPAN, (run) => {
    const pieces = run.match(CODE_SPAN) ?? [];
    return pieces.length > 1 ? ticked(pieces.map(spanText).join("")) : run;
  });
}

function fileRow(subject: string, figures: Figures, status: string, markedAs?: string): Meaning {
  const [path, oldPath] = pathsIn(subject)?.reverse() ?? [];
  return path ? { type: "file", status, markedAs, path, oldPath, ...figures } : { type: "broken" };
}

function foldRow(subject: string, figures: Figures): Meaning {
  const [, files, where] = FOLD.exec(subject) ?? [];
  const folders = where === undefined ? [] : pathsIn(where)?.map((own) => own === "./" ? "" : own);
  if (!files || !folders) return { type: "broken" };
  return { type: "fold", files: numberOf(files), folders, ...figures };
}

function pathsIn(subject: string): string[] | undefined {
  return PATHS.exec(subject)?.slice(1).filter((path) => path !== undefined).map(storedFromShown);
}

function figuresAt(found: RegExpExecArray, index: number): Figures {
  const [read, label = ""] = found.slice(index + 2);
  const toRead = read ? numberOf(read) : undefined;
  return { ...countsAt(found, index), label: label.trim(), toRead };
}

function countsAt(found: RegExpExecArray, index: number): Counts {
  return { added: numberOf(found[index]), removed: numberOf(found[index + 1]) };
}

function numberOf(digits = ""): number {
  return Number(digits.replaceAll(",", ""));
}
