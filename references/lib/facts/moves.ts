/** The definitions that went to another file or class, and those that took another name. */
import { commonestFirst } from "../base/commonest_first.ts";
import { namedPath } from "../base/paths.ts";
import { both, type SideName } from "../base/sides.ts";
import { firstFew, named, plural } from "../base/text.ts";
import type { Fact } from "../recap/types.ts";
import type { Account } from "./causes/account.ts";
import type { Pair } from "./definitions/fates.ts";
import { type Finding, type Pass, together } from "./pass.ts";
import { isPublic } from "./public_names/is_public.ts";

export const moves: Pass = ({ accounts, fates }) => {
  const pairs = fates.pairs.filter(({ how, after }) =>
    how !== "kept" && after.account.file.kind === "source" && !after.isTest &&
    !after.definition.forTests && after.definition.kind !== "suite"
  );
  const moved = pairs.filter(({ how, before, after }) =>
    how === "moved" &&
    (before.account !== after.account || before.name !== after.name && fates.pairOf(before.owner))
  );
  const renamed = Object.groupBy(
    pairs.filter(({ how }) => how === "renamed"),
    ({ before }) => isPublic(before) ? "listed" : "other",
  );
  const { listed = [], other = [] } = renamed;
  return {
    findings: [
      ...together(
        "rename",
        listed.map(renameFact),
        ["renames", "public name"],
        listed.map(({ before, after }) => `${named(before.name)} to ${named(after.name)}`),
      ),
      ...movesTogether(moved),
      { facts: [...other.map(renameFact), ...accounts.flatMap(blockFacts)] },
    ],
  };
};

function renameFact({ before, after }: Pair): Fact {
  const where = before.path === after.path
    ? `in ${namedPath(after.path)}`
    : `now in ${namedPath(after.path)}`;
  const text = `renames ${named(before.name)} to ${named(after.name)}, ${where}`;
  return { type: "rename", path: after.path, text, from: before.name, to: after.name };
}

function movesTogether(moved: readonly Pair[]): Finding[] {
  const facts = moved.map((pair) => {
    const { path: from, name } = pair.before;
    const { before, after } = both((side) => placeOf(pair, side));
    const text = `moves ${nameOf(pair)} from ${before} to ${after}`;
    return { type: "move", path: pair.after.path, text, from, name };
  });
  if (facts.length < 2) return facts.map((fact) => ({ rank: "move", facts: [fact] }));
  const what = facts.length > 3 ? plural(facts.length, "definition") : firstFew(moved.map(nameOf));
  const text = `moves ${what} from ${places(moved, "before", 1)} to ${places(moved, "after", 2)}`;
  return [{ rank: "move", facts, text }];
}

/** A file alone would not tell that it also changed its class. */
function nameOf({ before, after }: Pair): string {
  return before.account === after.account || before.name === after.name
    ? named(before.name)
    : `${named(before.name)} (now ${named(after.name)})`;
}

/** Its file; or, where it stays in one, its class. */
function placeOf(pair: Pair, side: SideName): string {
  const { path, definition: { owner } } = pair[side];
  return owner && pair.before.account === pair.after.account ? named(owner) : namedPath(path);
}

/** Those with most come first. */
function places(moved: readonly Pair[], side: SideName, most: number): string {
  const counted = commonestFirst(moved.map((pair) => placeOf(pair, side)));
  return firstFew(counted.map(([place]) => place), most);
}

function blockFacts({ blocksFrom, file: { change: { path } } }: Account): Fact[] {
  return [...blocksFrom].map(({ file }) => {
    const from = file.before?.path ?? "";
    return {
      type: "move",
      path,
      text: `moves text from ${namedPath(from)} to ${namedPath(path)}`,
      from,
    };
  });
}
