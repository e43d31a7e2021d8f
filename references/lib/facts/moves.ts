/** The definitions that went to another file or class, and those that took another name. */
import { commonestFirst, firstOfEach } from "../base/lists.ts";
import { namedPath } from "../base/paths.ts";
import { type Both, both, type SideName } from "../base/sides.ts";
import { firstFew, named, plural } from "../base/text.ts";
import type { Change } from "../change/change.ts";
import type { DefinedName } from "../change/definitions/defined_name.ts";
import type { Match } from "../change/definitions/matches.ts";
import type { GitPath } from "../secrets/quotable.ts";
import { redact, type Redacted } from "../secrets/redact.ts";
import { isInternal } from "./public_names/internal.ts";
import { isPublic } from "./public_names/is_public.ts";
import { defineSort, eachAlone, type Position, positionOf, together, unlisted } from "./sort.ts";

interface Rename extends Position {
  readonly type: "rename";
  readonly from: Redacted;
  readonly to: Redacted;
  readonly wording: { readonly hasMoved: boolean; readonly reach: "file" | "package" | "public" };
}

interface TextMove extends Position {
  readonly type: "move";
  readonly from: GitPath;
}

interface Move extends TextMove {
  readonly name: Redacted;
  readonly wording: {
    /** Where it changed both its file and its class. */
    readonly newName?: Redacted;
    /** Where it stayed in its file. */
    readonly owners: Both<Redacted | undefined>;
  };
}

const FEWEST_PHRASES = 8;

function inSource({ definitions }: Change, how: Match["how"]): Match[] {
  const isOwnCode = ({ file, isTest, definition }: DefinedName): boolean =>
    file.kind === "source" && !isTest && !definition.forTests && definition.kind !== "suite";
  return definitions.matches.filter((match) =>
    match.how === how && isOwnCode(match.before) && isOwnCode(match.after)
  );
}

/** Only what other files can use is listed. */
export const renames = defineSort<Rename>({
  find: (change) =>
    Promise.all(
      inSource(change, "renamed").map(async ({ before, after }): Promise<Rename> => {
        const isExported = isPublic(before) && isPublic(after);
        return {
          type: "rename",
          ...positionOf(after),
          from: redact(before.name),
          to: redact(after.name),
          wording: {
            hasMoved: before.path !== after.path,
            reach: !isExported ? "file" : await isInternal(change, before) ? "package" : "public",
          },
        };
      }),
    ),
  phrase(fact) {
    const where = fact.wording.hasMoved ? "now in" : "in";
    return `renames ${bothNames(fact)}, ${where} ${namedPath(fact.path)}`;
  },
  lines(facts) {
    const listed = facts.filter(({ wording }) => wording.reach !== "file");
    const arePublic = listed.every(({ wording }) => wording.reach === "public");
    return together("renames", arePublic ? "public name" : "name", bothNames)(listed);
  },
});

function bothNames({ from, to }: Rename): string {
  return `${named(from)} to ${named(to)}`;
}

export const movedDefinitions = defineSort<Move>({
  find: (change) =>
    inSource(change, "moved").flatMap((match) => {
      const { before, after } = match;
      const [hasLeftFile, hasLeftOwner] = [before.file !== after.file, before.name !== after.name];
      if (!hasLeftFile && !(hasLeftOwner && change.definitions.matchOf(before.owner))) return [];
      // Two short variables, such as a flag or a logger, are often alike by chance.
      if (before.definition.kind === "variable" && before.phrases().size < FEWEST_PHRASES) {
        return [];
      }
      // It went with its owner.
      if (after.owner && change.definitions.matchOf(before.owner)?.after === after.owner) return [];
      const owners = both((side) => {
        const { owner } = match[side].definition;
        return owner && !hasLeftFile ? redact(owner) : undefined;
      });
      return {
        type: "move",
        ...positionOf(after),
        from: before.path,
        name: redact(before.name),
        wording: { owners, newName: hasLeftFile && hasLeftOwner ? redact(after.name) : undefined },
      };
    }),
  phrase: (move) =>
    `moves ${nameOf(move)} from ${placeOf(move, "before")} to ${placeOf(move, "after")}`,
  lines(facts) {
    if (facts.length < 2) return eachAlone(facts);
    const places = (side: SideName, most: number): string =>
      firstFew(commonestFirst(facts.map((move) => placeOf(move, side))).map(([own]) => own), most);
    const what = facts.length > 3 || facts.some(({ wording }) => wording.newName)
      ? plural(facts.length, "definition")
      : firstFew(facts.map(nameOf));
    return [{ facts, text: `moves ${what} from ${places("before", 1)} to ${places("after", 2)}` }];
  },
});

function nameOf({ name, wording: { newName } }: Move): string {
  return newName ? `${named(name)} (now ${named(newName)})` : named(name);
}

function placeOf({ from, path, wording: { owners } }: Move, side: SideName): string {
  return owners[side] ? named(owners[side]) : namedPath(side === "before" ? from : path);
}

export const movedText = defineSort<TextMove>({
  find: ({ movedText }) =>
    firstOfEach(movedText, ({ before, after }) => `${before.path}\0${after.path}`)
      .map(({ before, after, line }) => ({
        type: "move",
        ...positionOf({ file: after, side: "after", line }),
        from: before.pathOn("before"),
      })),
  phrase: ({ from, path }) => `moves text from ${namedPath(from)} to ${namedPath(path)}`,
  lines: unlisted,
});
