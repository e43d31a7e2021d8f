/** The recap that a refresh replaces. */
import { RecapError } from "../../base/errors.ts";
import { named } from "../../base/text.ts";
import { type Memo, takeMemo } from "../../faces/memo.ts";
import { findRecaps } from "../read/find_recaps.ts";
import { LOOKS_LIKE } from "../read/parse_line.ts";
import { END, Page, START } from "../read/seen_lines.ts";
import { type Item, itemsOf, type Shown } from "../shown.ts";

export interface Earlier extends Memo {
  readonly shown: Shown;
  /** By their numbers, as the items have them. */
  readonly lines: readonly string[];
  /** Whether an item is as it was drawn. Nothing can say so of a recap that has no digests. */
  isIntact(item: Item): boolean | undefined;
}

function refuse(why: string): never {
  throw new RecapError(
    `${why}, so a refresh would lose words; mend it, or give them up with --fresh`,
  );
}

/** @param text What stands between a description's markers. */
export function readEarlier(text: string): Earlier {
  if (!text.isWellFormed()) refuse("the old recap is not UTF-8");
  const memo = takeMemo(text.replace(/\r\n?/g, "\n"));
  const { isDrawn, page } = memo;
  const lines = ["", "", ...page.split("\n")];
  const [shown = []] = findRecaps(new Page(`${START}\n${page}\n${END}`).lines);
  const sourceOf = ({ line, end }: Item): string[] => lines.slice(line, end + 1);

  if (shown.length > 0 || isDrawn && lines.some(isDrawn)) {
    if (itemsOf(shown, "trailer").length !== 1) refuse("the old recap has no single Trust line");
    if (itemsOf(shown, "headline", "card").length !== 1) {
      refuse("the old recap has no single headline");
    }
  }
  // A row that has run into typed text has words that can no longer be read.
  const torn = itemsOf(shown, "broken", "fact", "remark", "prose", "intent").find((item) =>
    sourceOf(item).some((line) => isDrawn?.(line) && LOOKS_LIKE.counts.test(line)) &&
    (item.type === "broken" || item.end > item.line)
  );
  if (torn) refuse(`the old recap is broken at ${named(torn.text)}`);
  // A line may have been wrapped since, and a row may have its label below it.
  const isIntact: Earlier["isIntact"] = (item) =>
    isDrawn &&
    (isDrawn(sourceOf(item).join("")) || "label" in item && sourceOf(item).every(isDrawn));
  return { ...memo, shown, lines, isIntact };
}
