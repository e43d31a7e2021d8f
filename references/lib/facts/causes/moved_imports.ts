/** Claims the imports that only changed place, or whose names did. */
import { both, otherSide, SIDES } from "../../base/sides.ts";
import { isDirective } from "../../syntax/directives.ts";
import type { Account } from "./account.ts";
import type { Source } from "./source.ts";

interface Statement {
  readonly keys: readonly string[];
  readonly lines: readonly number[];
}

export function claimMovedImports(account: Account): void {
  const { before, after } = account.source;
  if (!before || !after || account.totals().read === 0) return;

  // A statement that gains a name is edited, and so is the one that it was.
  let kept = both((side) => statementsIn({ before, after }[side]));
  for (let count; count !== (count = kept.before.length + kept.after.length);) {
    const keys = both((side) => new Set(kept[side].flatMap(({ keys }) => keys)));
    kept = both((side) =>
      kept[side].filter((one) => one.keys.every((key) => keys[otherSide(side)].has(key)))
    );
  }

  const lines = both((side) => new Set(kept[side].flatMap(({ lines }) => lines)));
  for (const edit of account.edits) {
    const all = SIDES.flatMap((side) =>
      edit[side].lines.map((text, at) => ({ side, text, line: edit[side].start + at }))
    );
    const moved = all.filter(({ side, line }) => lines[side].has(line));
    const blank = all.filter(({ side, line, text }) => !lines[side].has(line) && !text.trim());
    const isWhole = moved.length > 0 && moved.length + blank.length === all.length;
    for (const { side, line } of isWhole ? all : moved) account.claim(side, line, "moved");
  }
}

/** A key takes in the comments on a statement's lines, and whatever above it acts on it. */
function statementsIn(source: Source): Statement[] {
  const { text } = source.syntax;
  return source.syntax.imports().flatMap(({ start, end, lead, keys }) => {
    const remark = source.remarkAfter({ start, end });
    if (remark === undefined) return [];
    const above = text.slice(lead, start).split("\n").map((line) => line.trim());
    const isBound = above.some((line) => line.startsWith("#[") || isDirective(line));
    const inside = text.slice(start, end).match(/(?<![\w"':])(?:\/\/|#).*|\/\*[^]*?\*\//g);
    const words = [isBound ? above : "", inside, remark].join("\n");
    const lines = source.linesOf({ start: isBound ? lead : start, end });
    return [{ keys: keys.map((key) => key + words), lines }];
  });
}
