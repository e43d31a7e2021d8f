/** What somebody typed among an old recap's lines. A line stays unless it is proved to be drawn. */
import { VERSION } from "../../recap/identity.ts";
import type { Typed } from "../../recap/types.ts";
import { HIDDEN } from "../../secrets/redact.ts";
import { LOOKS_LIKE, parseLine } from "../read/parse_line.ts";
import { FENCE, Page, type Seen } from "../read/seen_lines.ts";
import { isFreeText, type Item, itemsOf } from "../shown.ts";
import { struckFrom, withoutTicks } from "../struck.ts";
import type { Earlier } from "./earlier.ts";
import { bare } from "./row_words.ts";

const NOTE_LEAD = /^\s*(?:<sub>)?(?:·|note:|partial:)\s/;
/** A drawn line that has somebody's words in it. */
const HOLDS_WORDS = /^\s*(?:\*\*|Intent: )/;

/**
 * @param carried The items whose words have a place in the new recap.
 * @param phrases What the rules say in lines of their own, of the old change or the new.
 * @returns As `doubtful`, the lines of a recap with no digests that stand where the product's do.
 */
export function typedIn(
  { shown, lines, isDrawn, isIntact }: Earlier,
  carried: ReadonlySet<Item | undefined>,
  phrases: readonly string[],
): { typed: Typed[]; doubtful: string[] } {
  const left: (string | undefined)[] = [...lines];
  const doubtful: string[] = [];
  const top = itemsOf(shown, "headline", "card")[0]?.line ?? Infinity;
  const table = itemsOf(shown, "group")[0]?.line ?? 0;
  const [{ version = VERSION } = {}] = itemsOf(shown, "trailer");
  // A later release's own parts are not somebody's words.
  const isLater = version.localeCompare(VERSION, "en", { numeric: true }) > 0;

  const byRules = new Set(["", ...phrases.map(bare)]);
  const isRuleText = ({ text, source }: Item): boolean =>
    text.includes(HIDDEN) && phrases.some((own) => struckFrom(text, withoutTicks(own))) ||
    !isDrawn &&
      source.split(/ · (?=note: )/).every((part) => byRules.has(bare(part.replace(NOTE_LEAD, ""))));

  for (const item of shown) {
    const { type, source, line, end, block, cells } = item;
    // What is typed into a line of the frame is its `extra`, or else stray words.
    const isKnown = !isFreeText(item) || type === "furniture" && !isDrawn ||
      !HOLDS_WORDS.test(source) && (isIntact(item) || isRuleText(item));
    const isInDoubt = !isDrawn && !isKnown &&
      (type === "remark" || type === "fact" && top < line && line < table);
    if (isInDoubt) doubtful.push(source.trim());

    const goes = carried.has(item) || isKnown || isInDoubt;
    // A line that is typed straight under another runs into its paragraph.
    lines.slice(line, end + 1).forEach((own, down) => {
      if (goes || isDrawn?.(own) && !HOLDS_WORDS.test(own)) left[line + down] = undefined;
    });
    for (const at of goes && block && !cells ? [line - 1, end + 1] : []) {
      if (FENCE.test(lines[at] ?? "")) left[at] = undefined;
    }
  }
  for (const item of isLater ? [] : shown) {
    if (item.extra && !isIntact(item)) left[item.line] ??= item.extra;
  }
  return { typed: placed(left, top), doubtful };
}

/** Typed lines that stood together stay together. */
function placed(lines: readonly (string | undefined)[], top: number): Typed[] {
  const runs = [{ start: 0, text: "" }];
  let open = 0;
  for (const [at, line] of lines.entries()) {
    const run = runs.at(-1);
    if (!run || line === undefined || open <= 0 && line.trim() === "</details>") {
      runs.push({ start: at + 1, text: "" });
    } else {
      open += line.split("<details").length - line.split("</details").length;
      if (run.text || line.trim()) run.text += `${line}\n`;
    }
  }
  return runs.filter(({ text }) => text).map(({ start, text }) => ({
    text: text.trimEnd(),
    isAbove: start < top,
    misleads: new Page(text).lines.some(passesForRecap),
  }));
}

function passesForRecap(seen: Seen): boolean {
  return Object.values(LOOKS_LIKE).some((pattern) => pattern.test(seen.text)) ||
    parseLine(seen).some(({ type }) => !["prose", "summary", "intent", "remark"].includes(type));
}
