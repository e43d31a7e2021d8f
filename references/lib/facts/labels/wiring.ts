/** Labels for a file whose lines to read are in no definition, by what it exports or imports. */
import { type Both, both, otherSide, type SideName, SIDES } from "../../base/sides.ts";
import { firstFew } from "../../base/text.ts";
import type { Account } from "../causes/account.ts";
import { shownName } from "./named_parts.ts";

const NAME_OR_PATH = /[\p{L}\w$@][\p{L}\w$@./:*\\-]*/gu;
const KEYWORD = /^(?:import|from|use|using|type|as|static|crate|self|super|pub|function|const)$/;

export function byExports({ outline }: Account): string {
  // A star before a whole statement is left to `byImports`, which spells it as it was written.
  const names = both((side) =>
    new Set(
      outline[side]?.syntax.exports().values().flatMap((name) =>
        /^\*?(\S+)$/.exec(name)?.slice(1) ?? []
      ),
    )
  );
  return firstDifference(names, { after: "export", before: "stop exporting" });
}

export function byImports(account: Account): string {
  const lines = both((side) => {
    const source = account.outline[side];
    const own = new Set(source?.syntax.imports().flatMap((statement) => source.linesOf(statement)));
    return Object.groupBy(
      account.wordedLinesToRead(side),
      ({ line }) => own.has(line) ? "imports" : "others",
    );
  });
  const names = both((side) =>
    new Set(
      lines[side].imports?.flatMap(({ text }) => text.match(NAME_OR_PATH) ?? [])
        .filter((word) => !KEYWORD.test(word)),
    )
  );
  const isAll = SIDES.some((side) => lines[side].imports) &&
    !SIDES.some((side) => lines[side].others);
  return firstDifference(names, { after: "import", before: "stop importing" }) ||
    (isAll ? "imports edited" : "");
}

/** What came, or else what went. */
function firstDifference(names: Both<ReadonlySet<string>>, verbs: Both<string>): string {
  const phrase = (side: SideName): string => {
    const own = [...names[side].difference(names[otherSide(side)])].map(shownName);
    return own.length > 0 ? `${verbs[side]} ${firstFew(own, 2)}` : "";
  };
  return phrase("after") || phrase("before");
}
