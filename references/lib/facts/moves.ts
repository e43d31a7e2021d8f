/** The definitions that went to another file or class, and those that took another name. */
import { type Both, both, type SideName } from "../base/collections.ts";
import { firstFew, named, namedPath, plural } from "../base/text.ts";
import type { DefinedName, Match } from "../change/definitions.ts";
import type { Change } from "../change/read_change.ts";
import { type GitPath, redact, type Redacted } from "../secrets/redact.ts";
import { defineSort, linesBy, type Position, positionOf, together } from "./sort.ts";
import { isInternal, publicName } from "./visibility.ts";

interface Rename extends Position {
  readonly type: "rename";
  readonly from: Redacted;
  readonly to: Redacted;
  readonly isListed: boolean;
  readonly wording: { readonly hasMoved: boolean };
}

interface Move extends Position {
  readonly type: "move";
  readonly from: GitPath;
  readonly name: Redacted;
  readonly isListed: boolean;
  /** The owners, where the definition stayed in its file. */
  readonly wording: Both<Redacted | undefined>;
}

/** Two short variables, such as a flag or a logger, are often alike by chance. */
const FEWEST_PHRASES = 8;
/** Of the changed lines. Moves are news only where they are much of a change. */
const LEAST_SHARE = 1 / 2;

function inSource({ definitions }: Change, how: Match["how"]): Match[] {
  const isOwnCode = ({ file, isTest, definition }: DefinedName): boolean =>
    file.kind === "source" && !isTest && !definition.forTests && definition.kind !== "suite";
  return definitions.matches.filter((match) =>
    match.how === how && isOwnCode(match.before) && isOwnCode(match.after)
  );
}

const bothNames = ({ from, to }: Rename): string => `${named(from)} to ${named(to)}`;

/** Only what other packages can use is listed. */
export const renames = defineSort<Rename>({
  find: (change) =>
    Promise.all(
      inSource(change, "renamed").map(async ({ before, after }): Promise<Rename> => {
        const isListed = !!publicName(before) && !!publicName(after) &&
          !await isInternal(change, before);
        const [from, to] = [redact(before.name), redact(after.name)];
        const hasMoved = before.tree.path !== after.tree.path;
        return { type: "rename", ...positionOf(after), from, to, isListed, wording: { hasMoved } };
      }),
    ),
  phrase: (fact) =>
    `renames ${bothNames(fact)}, ${fact.wording.hasMoved ? "now " : ""}in ${namedPath(fact.path)}`,
  lines: together("renames", "public name", bothNames),
});

export const movedDefinitions = defineSort<Move>({
  find(change) {
    const all = change.files.reduce((sum, { git }) => sum + git.added + git.removed, 0);
    const matches = inSource(change, "moved");
    const moved = matches.reduce((sum, { after }) => sum + 2 * after.lines.length, 0);
    const isListed = moved >= LEAST_SHARE * all;
    return matches.flatMap((match) => {
      const { before, after } = match;
      const hasLeftFile = before.file !== after.file;
      const owners = change.definitions.matchOf(before.owner);
      const isPrototype = !before.file.hasGrammar &&
        before.tree.codeIn(before.definition).endsWith(");");
      const isSlight = isPrototype || before.definition.kind === "variable" &&
          before.phrases.size < FEWEST_PHRASES;
      const isWithItsOwner = after.owner && owners?.after === after.owner;
      const isInPlace = !hasLeftFile && (before.name === after.name || !owners);
      if (isInPlace || isSlight || isWithItsOwner) return [];
      const wording = both((side) =>
        !hasLeftFile && redact(match[side].definition.owner ?? "") || undefined
      );
      const [from, name] = [before.file.pathOn("before"), redact(before.name)];
      return { type: "move", ...positionOf(after), from, name, isListed, wording };
    });
  },
  phrase: (move) =>
    `moves ${named(move.name)} from ${placeOf(move, "before")} to ${placeOf(move, "after")}`,
  lines: (facts) =>
    linesBy(facts, (move) => placeOf(move, "after"), (first, all) => {
      const names = all.map(({ name }) => named(name));
      const what = all.length > 3 ? plural(all.length, "definition") : names.join(", ");
      const homes = firstFew([...new Set(all.map((move) => placeOf(move, "before")))], 1);
      return `moves ${what} from ${homes} to ${placeOf(first, "after")}`;
    }),
});

function placeOf({ from, path, wording }: Move, side: SideName): string {
  return wording[side] ? named(wording[side]) : namedPath(side === "before" ? from : path);
}
