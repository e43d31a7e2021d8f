/** A project's own helper or table can declare tests that no parser knows for tests. */
import { commonestFirst } from "../base/lists.ts";
import { type Both, both, otherSide, type SideName } from "../base/sides.ts";
import type { ChangedFile } from "../change/changed_file.ts";

const QUOTED = /(["'`])((?:\\.|(?!\1)[^\\\n]){0,500})\1/g;

/** By side, whether it quotes the title of a test that only the other side is seen to have. */
export function hidesTests({ parsed }: ChangedFile): Both<boolean> {
  const titles = both((side) =>
    timesOf(
      parsed[side]?.syntax.definitions().flatMap(({ kind, name }) => kind === "test" ? name : []) ??
        [],
    )
  );
  const quoted = both((side) => {
    const code = parsed[side]?.code() ?? "";
    return timesOf(code.matchAll(QUOTED).map(([, , text = ""]) => text));
  });
  const strays = (side: SideName, title: string): number =>
    (quoted[side].get(title) ?? 0) - (titles[side].get(title) ?? 0);
  return both((side) =>
    titles[otherSide(side)].entries().some(([title, times]) =>
      (titles[side].get(title) ?? 0) < times &&
      strays(side, title) > Math.max(0, strays(otherSide(side), title))
    )
  );
}

/** A title is the same however its quotes are escaped. */
function timesOf(texts: Iterable<string>): Map<string, number> {
  return new Map(commonestFirst(Array.from(texts, (text) => text.replaceAll("\\", ""))));
}
