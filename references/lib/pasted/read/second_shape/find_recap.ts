import type { Item, Shown } from "../../shown.ts";
import { HAS_COUNTS, NEARLY_A_HEADLINE } from "../nearly.ts";
import { LONGEST_LINE, type Seen } from "../seen_lines.ts";
import { parseLine } from "./parse_line.ts";

/** The only prose that a face puts among its rows. */
const DETAILS_CAPTION = "The other files in this group";

/** Markdown has the footer on one line. A spec or a path may hold any of these words. */
const FOOTER =
  /^(range: .+? · \w+\.\.\w+(?: · (?:digest|content|last seen) \w+)*)(?: · (only: .+?))?(?: · (Σ rows = [^·]+))? · (Trust: .+)$/;

/** What no recap of the first shape has, so that one which has lost its version is still known. */
const ONLY_IN_THIS_SHAPE =
  /^(?:## )?[\d,]+ files? · \+[\d,]+ \/ [−-][\d,]+ · [\d,]+ lines? to read|== headline ✓ · |(?:^| · )Trust: .* · diff-recap /;

/** After the rows, these hold other people's words. */
const REMARK = /^(?:note: |partial: |Blast radius|(?:The last )?\d+ commits?$|· )/;

/** @param stretch Lines that hold at most one trailer, at their end. */
export function findRecap(stretch: readonly Seen[]): Shown | undefined {
  const lines = stretch.map(tidied);
  if (!lines.some(({ text }) => ONLY_IN_THIS_SHAPE.test(text))) return undefined;
  return itemsIn(lines.flatMap(unjoined));
}

/** Counts are held together by no-break spaces. A name's own are always escaped. */
function tidied(seen: Seen): Seen {
  const plain = (text: string): string =>
    text.slice(0, LONGEST_LINE).replaceAll("\xa0", " ").trim();
  return { ...seen, text: plain(seen.text), cells: seen.cells?.map(plain) };
}

function unjoined(seen: Seen): Seen[] {
  const [, ...parts] = FOOTER.exec(seen.text) ?? [];
  return parts.length > 0
    ? parts.filter(Boolean).map((text) => ({ line: seen.line, text }))
    : [seen];
}

function itemsIn(lines: readonly Seen[]): Shown {
  const items: Item[] = [];
  let part: "before" | "facts" | "rows" | "end" = "before";
  let folder = "";
  for (const [at, seen] of lines.entries()) {
    const { text, cells, line } = seen;
    const item = { ...parseLine(seen, folder), line };
    const { type } = item;
    if (type === "headline" && part === "before") {
      items.push(item, ...wordsAbove(lines.slice(Math.max(0, at - 3), at)));
      part = "facts";
      continue;
    }
    if (type === "table-head" || type === "group") part = "rows";
    if (type === "range" || type === "sum" || part === "rows" && !cells && REMARK.test(text)) {
      part = "end";
    }
    if (type === "group" || item.type === "folder") {
      folder = item.type === "folder" ? item.path : "";
    }

    // Any other line that is there would still be read as the recap's own.
    const isFalse = {
      before: NEARLY_A_HEADLINE.test(text),
      facts: false,
      rows: text !== DETAILS_CAPTION,
      end: HAS_COUNTS.test(text) && !REMARK.test(text),
    }[part];
    if (type !== "prose" && !(part === "end" && REMARK.test(text))) items.push(item);
    else if (part === "facts") {
      items.push({ type: "fact", text: text.replace(/^[-*+] +/, ""), line });
    } else if (isFalse) items.push({ type: "broken-row", line });
  }
  return items;
}

function wordsAbove(lines: readonly Seen[]): Item[] {
  return lines.flatMap(({ text, ticked: [own = text] = [], isStrong, line }): Item[] => {
    if (isStrong) return [{ type: "summary", text: own, line }];
    return own.startsWith("Intent: ")
      ? [{ type: "intent", text: own.slice("Intent: ".length), line }]
      : [];
  });
}
