/** The tests that came or went, and those that a runner will now pass over or run alone. */
import { namedPath } from "../base/paths.ts";
import { named } from "../base/text.ts";
import { isTestInput } from "../recap/kinds.ts";
import type { Item } from "./definitions/items.ts";
import { type Finding, type Pass, together } from "./pass.ts";

const CHANGES = {
  focused: ["focused test", "runs only"],
  skipped: ["skipped test", "skips"],
  removed: ["removed test", "removes"],
  unskipped: ["unskipped test", "no longer skips"],
  added: [undefined, "adds"],
} as const;

export const tests: Pass = ({ fates }) => {
  const isRun = (item: Item): boolean => item.isTest && !isTestInput(item.path);
  const [added, pairs] = [
    fates.onlyOn("after").filter(isRun),
    fates.pairs.filter(({ after }) => isRun(after)),
  ];
  const gaining = (has: (item: Item) => boolean): Item[] =>
    pairs.flatMap(({ before, after }) => has(after) && !has(before) ? after : []);
  const marked = (mark: string) => ({ marks }: Item): boolean => marks.some((own) => own === mark);
  const isSkipped = ({ marks }: Item): boolean => marks.some((mark) => mark.startsWith("skip"));
  return {
    findings: [
      ...found("focused", [...gaining(marked("focus")), ...added.filter(marked("focus"))]),
      ...found("skipped", [...gaining(marked("skip")), ...added.filter(marked("skip"))]),
      // A new test that needs some platform takes nothing away.
      ...found(
        "skipped",
        gaining(isSkipped).filter((item) => !marked("skip")(item)),
        "may now skip",
      ),
      ...found("removed", fates.onlyOn("before").filter(isRun)),
      ...found("unskipped", gaining((item) => !isSkipped(item))),
      ...found("added", added),
    ],
  };
};

function found(change: keyof typeof CHANGES, items: readonly Item[], wording?: string): Finding[] {
  const [rank, usual] = CHANGES[change];
  const verb = wording ?? usual;
  const facts = items.map(({ path, definition: { name } }) => (
    {
      type: "test",
      path,
      text: `${verb} the test ${named(name)} in ${namedPath(path)}`,
      name,
      change,
    }
  ));
  return together(rank, facts, [verb, "test"], facts.map(({ name }) => named(name)));
}
