/** The definitions that went to another file, and those that took another name. */
import { named, namedPath } from "../base/text.ts";
import type { DefinedName, Match } from "../change/definitions.ts";
import type { Change } from "../change/read_change.ts";
import { type GitPath, redact, type Redacted } from "../secrets/redact.ts";
import { defineSort, type Position, positionOf, together } from "./sort.ts";
import { isDependedOn, isInternal, publicName } from "./visibility.ts";

interface Rename extends Position {
  readonly type: "rename";
  readonly from: Redacted;
  readonly to: Redacted;
  readonly isListed: boolean;
}

interface Move extends Position {
  readonly type: "move";
  readonly from: GitPath;
  readonly name: Redacted;
}

/** Two short variables, such as a flag or a logger, are often alike by chance. */
const FEWEST_PHRASES = 8;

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
          !await isInternal(change, before) && await isDependedOn(change, before);
        const [from, to] = [redact(before.name), redact(after.name)];
        return { type: "rename", ...positionOf(after), from, to, isListed };
      }),
    ),
  phrase: (fact) => `renames ${bothNames(fact)}, in ${namedPath(fact.path)}`,
  lines: together("renames", "public name", bothNames),
});

export const movedDefinitions = defineSort<Move>({
  find: (change) =>
    inSource(change, "moved").flatMap(({ before, after }) => {
      const { file, tree, definition, phrases } = before;
      const isPrototype = !file.hasGrammar && tree.codeIn(definition).endsWith(");");
      const isSlight = definition.kind === "variable" && phrases.size < FEWEST_PHRASES;
      const isWithItsOwner = after.owner &&
        change.definitions.matchOf(before.owner)?.after === after.owner;
      if (file === after.file || isPrototype || isSlight || isWithItsOwner) return [];
      const [from, name] = [file.pathOn("before"), redact(before.name)];
      return { type: "move", ...positionOf(after), from, name };
    }),
  phrase: ({ name, from, path }) =>
    `moves ${named(name)} from ${namedPath(from)} to ${namedPath(path)}`,
});
