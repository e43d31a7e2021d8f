/** Words that were typed among a recap's figures, as in a status cell or the footer. */
import { shownPath } from "../../base/paths.ts";
import { WORDS } from "../../base/text.ts";
import { CAUSES } from "../../recap/causes.ts";
import { KINDS } from "../../recap/kinds.ts";
import type { Range } from "../../recap/types.ts";
import { isFreeText, type Item } from "../shown.ts";
import type { Earlier } from "./earlier.ts";

/** Every word that a release has drawn in its frame. */
const OF_THE_FRAME = [
  "file files more in line lines to what changed details summary sub",
  "range only branch commit push pull staged untracked worktree index digest content last seen",
  "rows headline trust counts from git labels rules other words gate clean partial barren",
  "attested false attributes diff recap no",
  ...CAUSES,
  ...KINDS,
].join(" ");

/** A number, an id, or a letter such as a status. */
const FIGURE = /^(?:\d+|[\da-f]{6,}|.)$/u;
/** What parts a line's cells, in Markdown and in text. */
const BETWEEN_CELLS = /(?<!\\)\||·| {2,}|<\/?(?:sub|summary|details)>/;

/**
 * The cells that hold a word which neither the frame nor git supplied, and that has no other home.
 *
 * @param paths The files of the old change and of the new.
 */
export function strayWords(
  { shown, lines, isDrawn, isIntact }: Earlier,
  paths: ReadonlySet<string>,
  range: Range,
): string[] {
  const wordsIn = (text: string): string[] => text.toLowerCase().match(WORDS) ?? [];
  const always = new Set(wordsIn([OF_THE_FRAME, range.spec, ...range.paths].join(" ")));
  const isPath = (path: string): boolean => paths.has(path) || !isDrawn && !path.includes(" ");

  const suspect = shown.filter((item) => !isFreeText(item) && !isIntact(item));
  return [...Map.groupBy(suspect, ({ line }) => line).values()].flatMap((items) => {
    const known = new Set(items.flatMap((item) => accountedFor(item, isPath)).flatMap(wordsIn));
    const isStray = (word: string): boolean =>
      !FIGURE.test(word) && !always.has(word) && !known.has(word);
    return lines.slice(items[0]?.line, (items.at(-1)?.end ?? 0) + 1).join(" ")
      .replace(/\]\(\S+\)|`<wbr>`/g, "").split(BETWEEN_CELLS)
      .filter((cell) => wordsIn(cell).some(isStray)).map((cell) => cell.trim());
  });
}

/** The parts of a line that are git's, or that are carried by themselves. */
function accountedFor(item: Item, isPath: (path: string) => boolean): string[] {
  const isFolder = (path: string): boolean => path.endsWith("/");
  const paths = item.type === "file"
    ? isPath(item.path) ? [item.path, item.oldPath ?? ""] : []
    : item.type === "fold"
    ? item.folders.filter(isFolder)
    : item.type === "folder"
    ? [item.path]
    : [];
  return [
    ...paths.map(shownPath),
    "label" in item ? item.label : "",
    "name" in item ? item.name : "",
    item.extra ?? "",
  ];
}
