/** Of a change too large to quote, the names that its file had never spelt, or now spells nowhere. */
import { heaviestFirst } from "../../base/lists.ts";
import { type Both, both, otherSide } from "../../base/sides.ts";
import { type Edit, isImport } from "../../change/edits/edit.ts";
import type { Redacted } from "../../secrets/redact.ts";

/** A string or a local variable is passed over. A name of several words is seldom the language's own. */
const NAME =
  /"[^"]*"|'[^']*'|`[^`]*`|\b(?:const|let|va[lr]) \w+|\b(?:[a-z]+[A-Z]|[A-Z][a-z]+[A-Z]|[A-Za-z]+_[A-Za-z])\w*/g;
const MOST = { edits: 200, tried: 20 };

/** The most telling comes first: a name that is long, and often spelt. */
export function tellingWords(edits: readonly Edit[]): Both<Redacted[]> {
  const inCode = edits.slice(0, MOST.edits).filter((edit) =>
    edit.file.text(edit.side).dialect === "code" && !isImport(edit)
  );
  return both((side) => {
    const found = inCode.flatMap(({ file, lines }) =>
      file.text(side).code(lines[side] ?? -1).match(NAME) ?? []
    );
    const locals = new Set(found.flatMap((own) => own.match(/^\w+ (\w+)$/)?.[1] ?? []));
    const names = found.filter((own) => /^\w+$/.test(own) && !locals.has(own));
    const other = inCode[0]?.file.texts[otherSide(side)] ?? "";
    return heaviestFirst([...Map.groupBy(names, (name) => name)], ([, all]) => all.join().length)
      .slice(0, MOST.tried).flatMap(([name]) => other.includes(name) ? [] : name);
  });
}
