/**
 * The grammar of the twin and the Markdown that name a version, a line at a time. People keep pasted
 * recaps, so this takes no wording from the faces.
 */
import { storedFromShown } from "../../../base/paths.ts";
import type { Counts } from "../../../recap/types.ts";
import type { Figures, Parsed } from "../../shown.ts";
import type { Seen } from "../seen_lines.ts";

/** More digits than a float holds exactly would be no count of git's. */
const NUMBER = String.raw`(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})`;
const COUNTS = String.raw`\+${NUMBER} / [−-]${NUMBER}`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
/** Unquoted, a path has no arrow, no two spaces in a row, and no space at either end. */
const PATH = String.raw`(${QUOTED}|[^\s"→][^\s→]*(?: [^\s→]+)*)`;

const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`);
const CELLS = whole(`${COUNTS}(?: ${NUMBER})?`);
const HEADLINE = whole(
  `(?:## )?${NUMBER} files? · ${COUNTS}((?: · [\\d,]+ (?:lines? to )?[a-z]+)*)`,
);
const KIND = whole(`${COUNTS} ([a-z]+)`);
const SUM = whole(`Σ rows = ${COUNTS} == headline ✓`);
const RANGE =
  /^range: (.+) · (\w{12})\.\.(\w{12}|worktree|index)(?: · digest (\w+))?(?: · content (\w+))?(?: · last seen (\w+))?$/;
const TRAILER =
  /^Trust: (.*) · gate: (\w+)( · counts only)?(?: · attributes (\w+))? · diff-recap (\d[\w.+-]*)$/;
const PATHS = whole(`${PATH}(?: → ${PATH})?`);
const FOLD = whole(`${NUMBER} (?:more )?files(?:(?: in|:) (.+))?`);
const TWIN_ROW = /^(?:[┌└] )?([+~−→…-]) (.*)◆ (\S+)$/;
/** The twin parts its columns with two spaces or more, which no name that it shows has. */
const TWIN_CELLS = new RegExp(
  String.raw`^(\S+(?: \S+)*) {2,}${COUNTS}(?: {2,}${NUMBER} to read(?=  |$))?(?: +(.*)|$)`,
);

const MARKS: Readonly<Record<string, string>> = {
  "+": "A",
  "~": "M",
  "−": "D",
  "-": "D",
  "→": "R",
};

/** @param folder What Markdown has said that the paths of this group start with. */
export function parseLine({ text, cells, ticked = [] }: Seen, folder: string): Parsed {
  if (cells) return inFolder(folder, tableRow(cells, ticked));
  let found;
  if ((found = TWIN_ROW.exec(text))) return twinRow(found);
  if ((found = TWIN_CELLS.exec(text))) {
    return { type: "group", name: found[1], ...figuresAt(found, 2) };
  }
  if ((found = HEADLINE.exec(text))) {
    const causes = (found[4] ?? "").split(" · ").slice(1).map((part) => part.split(" "));
    const lines = Object.fromEntries(causes.map((words) => [words.at(-1), numberOf(words[0])]));
    return { type: "headline", files: numberOf(found[1]), ...countsAt(found, 2), lines };
  }
  if ((found = SUM.exec(text))) return { type: "sum", ...countsAt(found, 1) };
  if ((found = TRAILER.exec(text))) {
    const [, words = "", gate = "", countsOnly, attributes, version] = found;
    const hasWords = words.includes("labels file");
    const hasLabels = words.includes("· labels from a labels file");
    return {
      type: "trailer",
      gate,
      version,
      attributes,
      countsOnly: Boolean(countsOnly),
      hasWords,
      hasLabels,
    };
  }
  if ((found = RANGE.exec(text))) {
    const [, spec = "", base, head, digest, content, lastSeen] = found;
    return { type: "range", spec, base, head, digest, content, lastSeen };
  }
  if (text.startsWith("only: ")) {
    const paths = text.slice("only: ".length).match(new RegExp(String.raw`${QUOTED}|\S+`, "g"));
    return { type: "only", paths: (paths ?? []).map(storedFromShown) };
  }
  const kinds = text.split(" · ").map((part) => KIND.exec(part));
  if (!kinds.every((kind) => kind !== null)) return { type: "prose" };
  return {
    type: "split",
    parts: kinds.map((kind) => ({ ...countsAt(kind, 1), kind: kind[3] ?? "" })),
  };
}

function inFolder(folder: string, row: Parsed): Parsed {
  if (!folder) return row;
  if (row.type === "fold") {
    return {
      ...row,
      folders: row.folders.map((own) => folder + own.replace(/^\.\/$/, "")),
    };
  }
  return row.type === "file"
    ? { ...row, path: folder + row.path, oldPath: row.oldPath && folder + row.oldPath }
    : row;
}

function twinRow([, mark = "", cells = "", status = ""]: RegExpExecArray): Parsed {
  const found = TWIN_CELLS.exec(cells);
  if (!found) return { type: "broken-row" };
  const [subject, figures] = [found[1] ?? "", figuresAt(found, 2)];
  return mark === "…" && status === "Σ"
    ? foldRow(subject, figures)
    : fileRow(subject, figures, status, MARKS[mark] ?? mark);
}

function tableRow(
  [first = "", subject = "", ...rest]: readonly string[],
  ticked: readonly string[],
): Parsed {
  if (subject === "File" && rest[0] === "Lines" && rest.at(-1) === "What changed") {
    return { type: "table-head" };
  }
  if (first === "↳" && /^in .+\/$/.test(subject) && !rest.join("")) {
    return { type: "folder", path: subject.slice("in ".length) };
  }
  const found = CELLS.exec(rest.slice(0, -1).join(" "));
  if (!found) return { type: "prose" };
  const status = first.replace(/^[┌└] /, "");
  const figures = { ...figuresAt(found, 1), label: ticked.at(-1) ?? "" };
  if (status === "") return { type: "group", name: ticked[1], ...figures };
  return status === "…" ? foldRow(subject, figures) : fileRow(subject, figures, status);
}

function fileRow(subject: string, figures: Figures, status: string, markedAs?: string): Parsed {
  const [first, second] = pathsIn(subject) ?? [];
  if (first === undefined) return { type: "broken-row" };
  const names = second === undefined ? { path: first } : { oldPath: first, path: second };
  return { type: "file", status, markedAs, ...names, ...figures };
}

function foldRow(subject: string, figures: Figures): Parsed {
  const [, files, where] = FOLD.exec(subject) ?? [];
  const folders = where === undefined ? [] : pathsIn(where);
  if (!files || !folders) return { type: "broken-row" };
  return { type: "fold", files: numberOf(files), folders, ...figures };
}

function pathsIn(subject: string): string[] | undefined {
  return PATHS.exec(subject)?.slice(1).filter((path) => path !== undefined).map(storedFromShown);
}

function figuresAt(found: RegExpExecArray, index: number): Figures {
  const [toRead, label = ""] = found.slice(index + 2);
  return {
    ...countsAt(found, index),
    label: label.trim(),
    toRead: toRead === undefined ? undefined : numberOf(toRead),
  };
}

function countsAt(found: RegExpExecArray, index: number): Counts {
  return { added: numberOf(found[index]), removed: numberOf(found[index + 1]) };
}

function numberOf(digits = ""): number {
  return Number(digits.replaceAll(",", ""));
}
