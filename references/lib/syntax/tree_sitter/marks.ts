import { countBelow } from "../../base/count_below.ts";
import type { Definition, Mark } from "../syntax.ts";
import type { Captures } from "./captures.ts";
import type { Node } from "./nodes.ts";

const CAPTURES = { is_test: "test", skip: "skip", focus: "focus" } as const;

/** Gives each mark to the innermost definition that holds it. */
export function withMarks(definitions: readonly Definition[], captures: Captures): Definition[] {
  const marked = [...definitions];
  const leads = definitions.map(({ lead }) => lead);
  for (const [capture, mark] of Object.entries(CAPTURES)) {
    for (const node of captures.all(capture)) {
      let at = countBelow(leads, node.startIndex + 1) - 1;
      while ((marked[at]?.end ?? Infinity) <= node.startIndex) at--;
      const holder = marked[at];
      if (!holder) continue;
      const own: Mark = mark === "skip" && isConditional(node, holder) ? "skip_if" : mark;
      marked[at] = { ...holder, marks: [...holder.marks ?? [], own] };
    }
  }
  return marked;
}

const BRANCH = /^(?:if|unless|el[si]|except|catch|rescue|for|switch|case|when|func)|_case$/;

function isConditional(mark: Node, { signature }: Definition): boolean {
  if (/^[^("']*(?:[iI]f|[uU]nless|Disabled[A-Z]|cfg_attr)/.test(mark.text)) return true;
  for (let node = mark.parent; node && node.startIndex >= signature.end; node = node.parent) {
    if (BRANCH.test(node.type)) return true;
  }
  return false;
}
