import type { Item, Parsed, Shown } from "../../shown.ts";
import { HAS_COUNTS, NEARLY_A_HEADLINE } from "../nearly.ts";
import type { Seen } from "../seen_lines.ts";
import { parseLine } from "./parse_line.ts";

/** No other text has lines like these, so any of them begins a recap or the remains of one. */
const OPENERS: readonly Parsed["type"][] = [
  "headline",
  "card",
  "sum",
  "table-head",
  "file",
  "fold",
];

/** The only prose that a face puts among its rows. */
const DETAILS_CAPTION = "The other files in this group";

/** These hold other people's words, which may have counts in them. */
const WORDS = /^\s*(?:→ PR summary: |note: |partial: |only: |· )/;

/** Finds every twin, Markdown recap and NO DIFF card among the lines that a reader sees. */
export function findRecaps(lines: readonly Seen[]): Shown[] {
  const recaps: Item[][] = [];
  let open: Item[] | undefined;
  let inRows = false;

  for (const [at, seen] of lines.entries()) {
    const item = { ...parseLine(seen), line: seen.line };
    const { type } = item;
    const opens = OPENERS.includes(type) || item.type === "range" && item.base !== undefined;
    if (type === "headline" || type === "card" || !open && opens) {
      recaps.push(open = []);
      inRows = false;
    }
    if (!open) continue;

    // Among the rows, a line that is not one would still be read as one.
    const isFalse = inRows
      ? seen.text.trim() !== DETAILS_CAPTION
      : HAS_COUNTS.test(seen.text) && !WORDS.test(seen.text);
    if (type !== "prose") open.push(item, ...type === "headline" ? above(lines[at - 1]) : []);
    else if (isFalse) open.push({ type: "broken-row", line: seen.line });
    else open.push(...wordsAfter(/^→ PR summary: /, "summary", seen));
    if (type === "group") inRows = true;
    if (type === "sum") inRows = false;
    if (type === "trailer") open = undefined;
  }
  return recaps;
}

/** The line above the headline has the repository's name, and the intent. */
function above(seen?: Seen): Item[] {
  if (!seen || seen.cells) return [];
  const isFalse = NEARLY_A_HEADLINE.test(seen.text) && parseLine(seen).type === "prose";
  return isFalse
    ? [{ type: "broken-row", line: seen.line }]
    : wordsAfter(/^.+? — /, "intent", seen);
}

function wordsAfter(
  start: RegExp,
  type: "summary" | "intent",
  { text, line }: Seen,
): Item[] {
  return start.test(text) ? [{ type, text: text.replace(start, ""), line }] : [];
}
