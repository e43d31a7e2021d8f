import type { Seen } from "../../seen_lines.ts";
import type { Item, Parsed, Shown } from "../../shown.ts";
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

/** Finds every twin, Markdown recap and NO DIFF card among the lines that a reader sees. */
export function findRecaps(lines: readonly Seen[]): Shown[] {
  const recaps: Item[][] = [];
  let open: Item[] | undefined;
  let inRows = false;

  for (const seen of lines) {
    const item = { ...parseLine(seen), line: seen.line };
    const { type } = item;
    const opens = OPENERS.includes(type) || item.type === "range" && item.base !== undefined;
    if (type === "headline" || type === "card" || !open && opens) {
      recaps.push(open = []);
      inRows = false;
    }
    if (!open) continue;

    // Among the rows, a line that is not one would still be read as one.
    if (type !== "prose") open.push(item);
    else if (inRows && seen.text.trim() !== DETAILS_CAPTION) {
      open.push({ type: "broken-row", line: seen.line });
    }
    if (type === "group") inRows = true;
    if (type === "sum") inRows = false;
    if (type === "trailer") open = undefined;
  }
  // One such line alone is a quotation; beside a recap, it could be taken for part of it.
  return recaps.some((items) => items.length > 1) ? recaps : [];
}
