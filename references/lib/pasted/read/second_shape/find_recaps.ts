import type { Seen } from "../../seen_lines.ts";
import type { Item, Shown } from "../../shown.ts";
import { parseFact, parseLine } from "./parse_line.ts";

/** Twice the longest path that Linux takes, escaped, and the longest label. */
const LONGEST_LINE = 50_000;

/** The only prose that a face puts among its rows. */
const DETAILS_CAPTION = "The other files in this group";

/** Markdown has the footer on one line. A spec or a path may hold any of these words. */
const FOOTER =
  /^(range: .+? · \w{12}\.\.\w+(?: · (?:digest|content) \w+)*)(?: · (only: .+?))?(?: · (Σ rows = [^·]+))? · (Trust: .+)$/;

/** What no recap of the first shape has, so that one which has lost its version is still known. */
const ONLY_IN_THIS_SHAPE =
  /^(?:## )?[\d,]+ files? · \+[\d,]+ \/ [−-][\d,]+ · [\d,]+ lines? to read|== headline ✓ · |Trust: .* · diff-recap /;

/** Finds the recaps of this shape, and gives back the lines that are part of none. */
export function findRecaps(lines: readonly Seen[]): { recaps: Shown[]; rest: Seen[] } {
  const stretches: Seen[][] = [[]];
  for (const seen of lines) {
    stretches.at(-1)?.push(seen);
    if (/(?:^| · )Trust: .*gate: /.test(seen.text.trim()) && !seen.cells) stretches.push([]);
  }
  const found = stretches.map((stretch) => {
    const tidy = stretch.map(tidied);
    const isOurs = tidy.some(({ text }) => ONLY_IN_THIS_SHAPE.test(text));
    return { stretch, recap: isOurs ? recapIn(tidy.flatMap(unjoined)) : [] };
  });
  // One such line alone is a quotation.
  return {
    recaps: found.map(({ recap }) => recap).filter(({ length }) => length > 1),
    rest: found.flatMap(({ stretch, recap }) => recap.length > 1 ? [] : stretch),
  };
}

/** Text copied from a web page has no-break spaces. A name's own are always escaped. */
function tidied({ text, cells, line }: Seen): Seen {
  const plain = (text: string): string =>
    text.slice(0, LONGEST_LINE).replaceAll("\xa0", " ").trim();
  return { line, text: plain(text), cells: cells?.map(plain) };
}

function unjoined(seen: Seen): Seen[] {
  const [, ...parts] = FOOTER.exec(seen.text) ?? [];
  return parts.length > 0
    ? parts.filter(Boolean).map((text) => ({ line: seen.line, text }))
    : [seen];
}

/** It starts at the last headline above its rows. What stands before that is the author's. */
function recapIn(lines: readonly Seen[]): Shown {
  let items: Item[] = [];
  let part: "before" | "facts" | "rows" | "end" = "before";
  for (const seen of lines) {
    const item = { ...parseLine(seen), line: seen.line };
    const { type } = item;
    if (type === "headline" && (part === "before" || part === "facts")) {
      [items, part] = [[], "facts"];
    }
    if (type === "table-head" || type === "group") part = "rows";
    if (part === "rows" && isEnding(item, seen)) part = "end";

    if (type !== "prose") items.push(item);
    else if (part === "facts") items.push({ ...parseFact(seen.text), line: seen.line });
    // Among the rows, a line that is not one would still be read as one.
    else if (part === "rows" && seen.text !== DETAILS_CAPTION) {
      items.push({ type: "broken-row", line: seen.line });
    }
  }
  return items;
}

function isEnding({ type }: Item, { text, cells }: Seen): boolean {
  return type === "range" || type === "sum" ||
    type === "prose" && !cells &&
      /^(?:note: |partial: |Blast radius|(?:The last )?\d+ commits?$)/.test(text);
}
