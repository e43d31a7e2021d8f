/** The one matcher of definitions: what each became, whether it stayed, moved or was renamed. */
import { heaviestFirst } from "../../base/lists.ts";
import { type Both, both, type SideName, SIDES } from "../../base/sides.ts";
import type { ChangedFile } from "../changed_file.ts";
import { type DefinedName, namesIn } from "./defined_name.ts";
import { asMove, asRename, likeness, nameLikeness, type Successor } from "./resemblance.ts";

/** A member that went with its owner is `kept`, and so is one that may or may not have moved. */
export interface Match extends Both<DefinedName> {
  readonly how: "kept" | "moved" | "renamed";
}

type Judge = (pair: Both<DefinedName>, successorOf: Successor) => Match["how"] | false;

/** This keeps the time in proportion to the change. */
const MOST_COMPARED = 10_000;

export class DefinitionMatches {
  /** By side, the names of what was renamed. */
  readonly renamed: Both<ReadonlySet<string>>;
  readonly #names = new Map<ChangedFile, Both<Map<string, DefinedName>>>();
  readonly #matches: Match[] = [];
  readonly #matchOf = new Map<DefinedName, Match>();

  constructor(files: readonly ChangedFile[]) {
    for (const file of files) {
      if (SIDES.some((side) => file.parsed[side])) {
        this.#names.set(file, both((side) => namesIn(file, side)));
      }
    }
    const all = both((side) => [...this.#names.values()].flatMap((own) => [...own[side].values()]));
    // Owners are settled first, so that their members can follow them.
    const levels = both((side) => Map.groupBy(all[side], ({ depth }) => depth));
    for (let depth = 0; levels.before.has(depth) || levels.after.has(depth) || depth < 2; depth++) {
      for (const name of levels.before.get(depth) ?? []) this.#keep(name);
      this.#follow(both((side) => (levels[side].get(depth) ?? []).filter(canMove)));
    }
    // A function may have become a method, or the reverse.
    this.#match(both((side) => all[side].filter(canMove)), ownName, asMove);
    const renames = this.#matches.filter(({ how }) => how === "renamed");
    this.renamed = both((side) => new Set(renames.map((match) => match[side].name)));
  }

  get matches(): readonly Match[] {
    return this.#matches;
  }

  /** By qualified name, in the file's order. */
  namesIn(file: ChangedFile, side: SideName): ReadonlyMap<string, DefinedName> {
    return this.#names.get(file)?.[side] ?? new Map();
  }

  matchOf(name?: DefinedName): Match | undefined {
    return name && this.#matchOf.get(name);
  }

  #add(match: Match): void {
    if (SIDES.some((side) => this.#matchOf.has(match[side]))) return;
    for (const side of SIDES) this.#matchOf.set(match[side], match);
    this.#matches.push(match);
  }

  #keep(before: DefinedName): void {
    const { file, name } = this.matchOf(before.owner)?.after ?? {};
    const after = this.namesIn(before.file, "after").get(before.name) ??
      (file && this.namesIn(file, "after").get(`${name}.${before.definition.name}`));
    if (after) this.#add({ before, after, how: "kept" });
  }

  #follow(names: Both<readonly DefinedName[]>): void {
    const sort = ({ isTest, definition: { kind } }: DefinedName): string => isTest ? "test" : kind;
    this.#match(names, ownName, asMove);
    this.#match(names, (name) => `${sort(name)} ${name.file.path}`, asRename);
    this.#match(names, sort, asRename);
    // A test may be renamed so as to be none.
    this.#match(names, ({ definition, file }) => `${definition.kind} ${file.path}`, asRename);
  }

  /** Pairs the unmatched names that share a key, the most alike first. */
  #match(
    names: Both<readonly DefinedName[]>,
    keyOf: (name: DefinedName) => string,
    judge: Judge,
  ): void {
    const left = both((side) =>
      Map.groupBy(names[side].filter((name) => !this.#matchOf.has(name)), keyOf)
    );
    const successorOf: Successor = (name) => this.matchOf(name)?.after;
    for (const [key, gone] of left.before) {
      const found = candidates(gone, left.after.get(key) ?? []).flatMap(({ before, after }) => {
        const how = before.file.language === after.file.language &&
          judge({ before, after }, successorOf);
        return how ? { before, after, how } : [];
      });
      // Of two that are equally alike, the one with the nearer name comes first.
      heaviestFirst(
        heaviestFirst(found, nameLikeness),
        ({ before, after }) => likeness(before, after),
      )
        .forEach((match) => this.#add(match));
    }
  }
}

function canMove({ definition }: DefinedName): boolean {
  return definition.kind !== "section" && !definition.isReopened;
}

function ownName({ definition }: DefinedName): string {
  return definition.name;
}

/** Each with each; or, of too many, those with the same words, in their order. */
function candidates(
  gone: readonly DefinedName[],
  come: readonly DefinedName[],
): Both<DefinedName>[] {
  if (gone.length * come.length <= MOST_COMPARED) {
    return gone.flatMap((before) => come.map((after) => ({ before, after })));
  }
  const wording = (name: DefinedName): string => [...name.phrases()].join();
  const twins = Map.groupBy(come.toReversed(), wording);
  return gone.flatMap((before) => {
    const after = twins.get(wording(before))?.pop();
    return after ? { before, after } : [];
  });
}
