import { countBelow } from "../../base/lists.ts";
import type { Definition, Mark } from "../syntax.ts";
import type { Captures } from "./captures.ts";
import type { Node } from "./nodes.ts";

/** By capture. */
const MARKS: Readonly<Record<string, Mark>> = {
  is_test: "test",
  fixture: "fixture",
  skip: "skip",
  skip_if: "skip_if",
  focus: "focus",
};

/** What skips one of these skips all the tests beside it. */
const SHARED = /^(?:pytestmark|__test__|set_?up(?:_?(?:before)?class|_?module|_method)?)$/i;

const BRANCH =
  /^(?:if|unless|el[si]|except|catch|rescue|for|while|switch|case|when|func|lambda|conditional|binary|boolean|anonymous)|_case$/;

/** Gives each mark to the innermost definition that holds it. One that none holds is the file's. */
export function withMarks(definitions: readonly Definition[], captures: Captures): Definition[] {
  const marked = [...definitions];
  const leads = definitions.map(({ lead }) => lead);
  for (const [capture, mark] of Object.entries(MARKS)) {
    for (const node of captures.all(capture)) {
      let at = countBelow(leads, node.startIndex + 1) - 1;
      while ((marked[at]?.end ?? Infinity) <= node.startIndex) at--;
      const holder = marked[at];
      // An attribute may lead something that is no definition, such as an import.
      if (captures.has("attribute", node) && node.startIndex >= (holder?.signature.start ?? 0)) {
        continue;
      }
      const own = mark === "skip" && isConditional(node, holder, captures) ? "skip_if" : mark;
      // A chain of calls starts with its test, and its last name is the mark.
      const { startIndex } = node.childForFieldName("name") ?? node;
      const isShared = !holder || holder.kind === "variable" || SHARED.test(holder.name);
      const places = isShared && mark.startsWith("skip")
        ? marked.keys().filter((place) => marked[place]?.owner === holder?.owner)
        : [at];
      for (const place of places) {
        const one = marked[place];
        if (one) marked[place] = { ...one, marks: { [own]: startIndex, ...one.marks } };
      }
    }
  }
  return marked;
}

function isConditional(mark: Node, holder: Definition | undefined, captures: Captures): boolean {
  const start = holder?.signature.end ?? 0;
  for (let node = mark.parent; node && node.startIndex >= start; node = node.parent) {
    if (BRANCH.test(node.type)) return true;
  }
  return captures.has("skip_if", mark);
}
