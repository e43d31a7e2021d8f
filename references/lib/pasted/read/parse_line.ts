/**
 * The frame of a recap, a line at a time. People keep pasted recaps, so this takes no wording from
 * the faces, and goes on reading whatever it has once read.
 */
import { plainPath, storedFromShown } from "../../base/paths.ts";
import { ticked } from "../../base/text.ts";
import type { Counts } from "../../recap/types.ts";
import { CODE_SPAN, spanText } from "../../base/text.ts";
import type { Figures, Parsed } from "../shown.ts";
import type { Inline, Seen } from "./seen_lines.ts";

/** More digits than a float holds exactly would be no count of git's. */
const NUMBER = String.raw`(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})`;
const COUNTS = String.raw`\+${NUMBER}\s/\s[−-]${NUMBER}`;
const QUOTED = String.raw`"(?:[^"\\]|\\.){0,20000}"`;
/** Unquoted, a path has no arrow, no two spaces in a row, and no space at either end. */
const PATH = String.raw`(${QUOTED}|[^\s"→][^\s→]*(?: [^\s→]+)*)`;

const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`);
const HEADLINE = whole(`(?:## )?${NUMBER} files? · ${COUNTS}(?: · (.+))?`);
const CAUSE = whole(`${NUMBER} (?:lines? to )?([a-z]+)`);
const KIND = whole(`${COUNTS} ([a-z]+)`);
const LEAD = whole(String.raw`\*\*(.+?)\*\*(?: · [\d,]+ files?)? · ${COUNTS}(?: ·)? ?(.*)`);
const CAPTION = whole(`${NUMBER} files?(?:$|: ((?:(?:, )?\\d[\\d,]* [a-z]+)+)(.*))`);
const CELLS = whole(`${COUNTS}(?: ${NUMBER})?`);
const PATHS = whole(`${PATH}(?: → ${PATH})?`);
const FOLD = whole(`${NUMBER} (?:more )?files(?:(?: in|:) (.+))?`);
const TEXT_ROW = /^(?:[┌└] )?([+~−→…-]) (.*)◆ (\S.*)$/;
/** The text parts its columns with two spaces or more, which no name that it shows has. */
const TEXT_CELLS = whole(
  String.raw`(\S+(?: \S+)*) {2,}${COUNTS}(?: {2,}${NUMBER} to read(?=  |$))?(?: +(.*))?`,
);
const MARKS: Record<string, string> = { "+": "A", "~": "M", "−": "D", "-": "D", "→": "R" };

/** These hold other people's words, which may have anything in them. */
export const REMARK = /^(?:note: |partial: |Blast radius|· )/;
const FURNITURE =
  /^(?:[┌│└].*[┐│┘]$|→ Next: |(?:The last )?\d+ commits?$|The other files in this group$)/;

/** The words above the facts that stay in sight, under prose. */
export const LIST_LEAD = "Also in this change:";

/** What a reader would take for a recap's figures, though it does not parse. */
export const LOOKS_LIKE = {
  headline: /^[\s#~]*\d[\d,]*\s+files?\s*[·•]\s*\+/i,
  counts: /\+\s?\d[\d,]*\s*\/\s*[-−–—]\s?\d/,
};

/** A line of the footer may give several. */
export function parseLine({ text, source, cells, isListed }: Seen): Parsed[] {
  if (cells) return [tableRow(cells)];
  if (isListed) return [{ type: "fact" }];
  let found;
  if ((found = TEXT_ROW.exec(text))) return [textRow(found)];
  if ((found = TEXT_CELLS.exec(text))) {
    const name = (found[1] ?? "").replace(/^"([┌└+~−→…-](?: .*)?)"$/, "$1");
    return [{ type: "group", name, ...figuresAt(found, 2) }];
  }
  if ((found = HEADLINE.exec(text))) return [headline(found)];
  if (source.includes("<summary") && (found = CAPTION.exec(text))) return [caption(found)];
  if ((found = LEAD.exec(source))) {
    return [{ type: "lead", name: found[1] ?? "", label: found[4] ?? "", ...countsAt(found, 2) }];
  }
  if ((found = /^\*\*(?:→ PR summary:\*\* (.+)|(.+)\*\*)$/.exec(source))) {
    return [{ type: "summary", words: found[1] ?? found[2] ?? "" }];
  }
  if ((found = /^Intent: (.+)/.exec(source))) return [{ type: "intent", words: found[1] ?? "" }];
  if (/^│ +NO DIFF +│$/.test(text)) return [{ type: "card" }];
  if (text === LIST_LEAD || FURNITURE.test(text)) return [{ type: "furniture" }];
  if (REMARK.test(text)) return [{ type: "remark" }];

  const kinds = text.split(" · ").map((part) => KIND.exec(part));
  if (!kinds.every((kind) => kind !== null)) return footer(text);
  const parts = kinds.map((kind) => ({ ...countsAt(kind, 1), kind: kind[3] ?? "" }));
  return [{ type: "split", parts }];
}

function caption([, files, parts = "", extra = ""]: RegExpExecArray): Parsed {
  const kinds = Array.from(
    parts.matchAll(/(\d[\d,]*) ([a-z]+)/g),
    ([, count, kind = ""]) => ({ files: numberOf(count), kind }),
  );
  return { type: "caption", files: numberOf(files), kinds, extra: extra.trim() };
}

function headline(found: RegExpExecArray): Parsed {
  const parts = found[4]?.split(" · ") ?? [];
  const causes = parts.map((part) => CAUSE.exec(part)).filter((cause) => cause !== null);
  return {
    type: "headline",
    files: numberOf(found[1]),
    ...countsAt(found, 2),
    lines: Object.fromEntries(causes.map(([, count, cause]) => [cause, numberOf(count)])),
    extra: parts.filter((part) => !CAUSE.test(part)).join(" · "),
  };
}

const FOOTER_PART = new RegExp(`(?<=^| · )(?:${QUOTED}|(?! · ).)+`, "g");
/** In any order, and among any others. */
const KNOWN_PARTS = [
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

function footer(text: string): Parsed[] {
  if (!/(?:^| · )(?:range: |only: |Σ rows |Trust: )/.test(text)) return [{ type: "prose" }];
  const said: Record<string, string | undefined> = {};
  const unknown: string[] = [];
  for (const part of text.match(FOOTER_PART) ?? []) {
    const found = KNOWN_PARTS.map((pattern) => pattern.exec(part)).find(Boolean);
    for (const [key, value] of Object.entries(found?.groups ?? {})) {
      if (value && said[key]) return [{ type: "broken" }];
      said[key] ??= value;
    }
    unknown.push(part.slice(found?.[0].length).trim());
  }

  const { spec, base, head, digest, content, lastSeen, only, gate, version, attributes } = said;
  const sum = CELLS.exec(said.sum ?? "");
  const parts: Parsed[] = [];
  if (spec) parts.push({ type: "range", spec, base, head, digest, content, lastSeen });
  if (only) {
    const paths = only.match(new RegExp(String.raw`${QUOTED}|\S+`, "g")) ?? [];
    parts.push({ type: "only", paths: paths.map(storedFromShown).map(plainPath) });
  }
  if (sum) parts.push({ type: "sum", ...countsAt(sum, 1) });
  if (said.trust && gate) {
    const [hasLabels, countsOnly] = [!said.byRules && gate !== "barren", Boolean(said.countsOnly)];
    const hasWords = hasLabels || Boolean(said.more);
    parts.push({ type: "trailer", gate, version, attributes, countsOnly, hasWords, hasLabels });
  }
  const [first = { type: "prose" }, ...others] = parts;
  return [{ ...first, extra: unknown.filter(Boolean).join(" · ") }, ...others];
}

function textRow([, mark = "", cells = "", status = ""]: RegExpExecArray): Parsed {
  const found = TEXT_CELLS.exec(cells);
  if (!found) return { type: "broken" };
  const [subject, figures] = [found[1] ?? "", figuresAt(found, 2)];
  return mark === "…" && status === "Σ"
    ? foldRow(subject, figures)
    : fileRow(subject, figures, status, MARKS[mark] ?? mark);
}

function tableRow(cells: readonly Inline[]): Parsed {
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
  if (status === "") {
    return { type: "group", name: name.replace(/^\*\*(.+)\*\*$/, "$1"), ...figures };
  }
  return status === "…" ? foldRow(subject, figures) : fileRow(subject, figures, status);
}

/** Release 0.3.0 cut a long code span into several, with `<wbr>` between them. */
const BROKEN_SPAN = new RegExp(`${CODE_SPAN.source}(<wbr>(?=\`))?`, "g");

function unbroken(cell: string): string {
  let joined = "";
  return cell.replace(BROKEN_SPAN, (span, _ticks, wbr) => {
    if (!wbr && !joined) return span;
    const text = joined + spanText(wbr ? span.slice(0, -wbr.length) : span);
    joined = wbr ? text : "";
    return wbr ? "" : ticked(text);
  }) + joined;
}

function fileRow(subject: string, figures: Figures, status: string, markedAs?: string): Parsed {
  const [path, oldPath] = pathsIn(subject)?.reverse() ?? [];
  return path ? { type: "file", status, markedAs, path, oldPath, ...figures } : { type: "broken" };
}

function foldRow(subject: string, figures: Figures): Parsed {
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
  return {
    ...countsAt(found, index),
    label: label.trim(),
    toRead: read ? numberOf(read) : undefined,
  };
}

function countsAt(found: RegExpExecArray, index: number): Counts {
  return { added: numberOf(found[index]), removed: numberOf(found[index + 1]) };
}

function numberOf(digits = ""): number {
  return Number(digits.replaceAll(",", ""));
}
