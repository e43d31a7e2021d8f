/**
 * The grammar of the twin and the Markdown that name no version, a line at a time. People keep
 * pasted recaps, so this is frozen, and takes no wording from the faces.
 */
import { storedFromShown } from "../../../base/paths.ts";
import type { Counts } from "../../../recap/types.ts";
import type { Figures, Parsed } from "../../shown.ts";
import { LONGEST_LINE, type Seen } from "../seen_lines.ts";

/** More digits than a float holds exactly would be no count of git's. */
const NUMBER = String.raw`(\d{1,15})`;
const COUNTS = String.raw`\+${NUMBER} / [−-]${NUMBER}`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
/** Unquoted, a path has no arrow, no two spaces in a row, and no space at either end. */
const PATH = String.raw`(${QUOTED}|[^\s"→][^\s→]*(?: [^\s→]+)*)`;

const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`);
const ONLY_COUNTS = whole(COUNTS);
const HEADLINE = whole(`(## )?${NUMBER} files? · ${COUNTS}`);
const KIND = whole(`${COUNTS} [a-z]+`);
const SUM = whole(`Σ rows = ${COUNTS} == headline ✓`);
const RANGE = /^range: (.+?)(?: · (\w{12})\.\.(\w{12}|worktree|index)(?: · digest (\w+))?)?$/;
const TRAILER = /^Trust: .*gate: (\w+)/;
const PATHS = whole(`${PATH}(?: → ${PATH})?`);
const FOLD = whole(`${NUMBER} (?:more )?files(?:(?: in|:) (.+))?`);
const TWIN_ROW = /^(?:[┌└] )?([+~−→…-]) (.*)◆ (\S+)$/;
/** The twin parts its columns with two spaces or more, which no name that it shows has. */
const TWIN_CELLS = new RegExp(String.raw`^(\S+(?: \S+)*) {2,}${COUNTS}(?: +(.*)|$)`);

const MARKS: Readonly<Record<string, string>> = {
  "+": "A",
  "~": "M",
  "−": "D",
  "-": "D",
  "→": "R",
};

export function parseLine({ text, cells, isHeading }: Seen): Parsed {
  if (text.length > LONGEST_LINE) return { type: "prose" };
  if (cells) return tableRow(cells.map(withPlainSpaces));
  const line = withPlainSpaces(text).trim();
  let found;
  if ((found = TWIN_ROW.exec(line))) return twinRow(found);
  if ((found = TWIN_CELLS.exec(line))) {
    return { type: "group", name: found[1], ...figuresAt(found, 2) };
  }
  if ((found = HEADLINE.exec(line)) && (isHeading || found[1])) {
    return { type: "headline", files: Number(found[2]), ...countsAt(found, 3) };
  }
  if ((found = SUM.exec(line))) return { type: "sum", ...countsAt(found, 1) };
  if ((found = TRAILER.exec(line))) {
    const hasLabels = line.includes("· labels from a labels file");
    return {
      type: "trailer",
      gate: found[1] ?? "",
      hasWords: line.includes("labels file"),
      hasLabels,
    };
  }
  if ((found = RANGE.exec(line))) {
    const [, spec = "", base, head, digest] = found;
    return { type: "range", spec, base, head, digest };
  }
  if (line.startsWith("only: ")) {
    const paths = line.slice("only: ".length).match(new RegExp(String.raw`${QUOTED}|\S+`, "g"));
    return { type: "only", paths: (paths ?? []).map(storedFromShown) };
  }
  if (/^│ +NO DIFF +│$/.test(line)) return { type: "card" };

  const kinds = line.split(" · ").map((part) => KIND.exec(part));
  if (!kinds.every((kind) => kind !== null)) return { type: "prose" };
  return { type: "kinds", parts: kinds.map((kind) => countsAt(kind, 1)) };
}

/** Text copied from a web page has no-break spaces. A name's own are always escaped. */
function withPlainSpaces(text: string): string {
  return text.replaceAll("\xa0", " ");
}

function twinRow([, mark = "", cells = "", status = ""]: RegExpExecArray): Parsed {
  const found = TWIN_CELLS.exec(cells);
  if (!found) return { type: "broken-row" };
  const [subject, counts] = [found[1] ?? "", figuresAt(found, 2)];
  return mark === "…" && status === "Σ"
    ? foldRow(subject, counts)
    : fileRow(subject, counts, status, MARKS[mark] ?? mark);
}

function tableRow([first = "", subject = "", lines = "", ...rest]: readonly string[]): Parsed {
  if (rest.length !== 1) return { type: "prose" };
  if (subject === "File" && lines === "Lines" && rest[0] === "What changed") {
    return { type: "table-head" };
  }
  const found = ONLY_COUNTS.exec(lines);
  if (!found) return { type: "prose" };
  const [status, counts] = [first.replace(/^[┌└] /, ""), {
    ...countsAt(found, 1),
    label: rest[0] ?? "",
  }];
  if (status === "") return { type: "group", name: subject, ...counts };
  return status === "…" ? foldRow(subject, counts) : fileRow(subject, counts, status);
}

function fileRow(subject: string, counts: Figures, status: string, markedAs?: string): Parsed {
  const [first, second] = pathsIn(subject) ?? [];
  if (first === undefined) return { type: "broken-row" };
  const names = second === undefined ? { path: first } : { oldPath: first, path: second };
  return { type: "file", status, markedAs, ...names, ...counts };
}

function foldRow(subject: string, counts: Figures): Parsed {
  const [, files, where] = FOLD.exec(subject) ?? [];
  const folders = where === undefined ? [] : pathsIn(where);
  if (!files || !folders) return { type: "broken-row" };
  return { type: "fold", files: Number(files), folders, ...counts };
}

function pathsIn(subject: string): string[] | undefined {
  return PATHS.exec(subject)?.slice(1).filter((path) => path !== undefined).map(storedFromShown);
}

function figuresAt(found: RegExpExecArray, index: number): Figures {
  return { ...countsAt(found, index), label: found[index + 2]?.trim() ?? "" };
}

function countsAt(found: RegExpExecArray, index: number): Counts {
  return { added: Number(found[index]), removed: Number(found[index + 1]) };
}
