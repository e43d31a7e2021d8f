/** Says what became of each definition. One that moved or was renamed is neither removed nor added. */
import { heaviestFirst } from "../../base/heaviest_first.ts";
import { once } from "../../base/once.ts";
import { folderOf } from "../../base/paths.ts";
import { remember } from "../../base/remember.ts";
import { type Both, both, otherSide, type SideName, SIDES } from "../../base/sides.ts";
import { isMachineMade } from "../../recap/kinds.ts";
import { languageOf } from "../../syntax/languages.ts";
import type { Account } from "../causes/account.ts";
import { type Item, itemsIn, likeness, nameLikeness, WORDS } from "./items.ts";

/** A member whose owner moved or was renamed is `kept`, and so is one that may or may not have moved. */
export interface Pair extends Both<Item> {
  readonly how: "kept" | "moved" | "renamed";
}

/** The likeness that two must have. */
const LEAST = { sameName: 0.25, otherOwner: 0.6, renamed: 0.8, retitled: 0.6, names: 0.75 };
/** With fewer phrases, two are alike by chance; and two short ones that differ at all are two. */
const FEWEST = { inPlace: 3, elsewhere: 8, toDiffer: 25 };
/** This keeps the time in proportion to the change. */
const MOST_COMPARED = 10_000;

export class Fates {
  readonly pairs: Pair[] = [];
  /** By side, the names of what was renamed. */
  readonly renamed = once(() =>
    both((side) =>
      new Set(this.pairs.flatMap((pair) => pair.how === "renamed" ? pair[side].name : []))
    )
  );
  readonly #items = new Map<Account, Both<Map<string, Item>>>();
  readonly #pairOf = new Map<Item, Pair>();
  /** By side, the words of changed code that could not be parsed, where any definition may be. */
  readonly #unseen: Both<() => ReadonlySet<string>>;

  constructor(accounts: readonly Account[]) {
    for (const account of accounts) {
      if (SIDES.some((side) => account.outline[side])) {
        this.#items.set(account, both((side) => itemsIn(account, side)));
      }
    }
    this.#unseen = both((side) => once(() => unseenWords(accounts, side)));
    // Owners are settled first, so that their members can follow them.
    const levels = both((side) => Map.groupBy(this.#all(side), ({ depth }) => depth));
    for (let depth = 0; levels.before.has(depth) || levels.after.has(depth) || depth < 2; depth++) {
      for (const item of levels.before.get(depth) ?? []) this.#keep(item);
      this.#follow(both((side) => (levels[side].get(depth) ?? []).filter(isCode)));
    }
    this.#match(
      both((side) => this.#all(side).filter(isCode)),
      ({ definition }) => definition.name,
      (pair) => this.#asMove(pair),
    );
  }

  itemsIn(account: Account, side: SideName): ReadonlyMap<string, Item> {
    return this.#items.get(account)?.[side] ?? new Map();
  }

  pairOf(item?: Item): Pair | undefined {
    return item && this.#pairOf.get(item);
  }

  /** What is proved to be on one side only: removed for `before`, and added for `after`. */
  onlyOn(side: SideName): Item[] {
    return this.#all(side).filter((item) => this.isOnlyOnItsSide(item));
  }

  isOnlyOnItsSide(item: Item): boolean {
    return !this.#pairOf.has(item) &&
      !this.mayBeUnseen(item.definition.name, item.account, otherSide(item.side));
  }

  /** Whether a name may be defined on a side, in a part that no parser could read. */
  mayBeUnseen(name: string, account: Account, side: SideName): boolean {
    const { broken, text } = account.outline[side]?.syntax ?? {};
    if (broken && text?.includes(name)) return true;
    return name.match(WORDS)?.every((word) => this.#unseen[side]().has(word)) ?? false;
  }

  #all(side: SideName): Item[] {
    return [...this.#items.values()].flatMap((items) => [...items[side].values()]);
  }

  #add(pair: Pair): void {
    if (SIDES.some((side) => this.#pairOf.has(pair[side]))) return;
    for (const side of SIDES) this.#pairOf.set(pair[side], pair);
    this.pairs.push(pair);
  }

  #keep(before: Item): void {
    const { account, name } = this.pairOf(before.owner)?.after ?? {};
    const after = this.itemsIn(before.account, "after").get(before.name) ??
      (account && this.itemsIn(account, "after").get(`${name}.${before.definition.name}`));
    if (after) this.#add({ before, after, how: "kept" });
  }

  #follow(items: Both<readonly Item[]>): void {
    const sort = ({ isTest, definition: { kind } }: Item): string => isTest ? "test" : kind;
    this.#match(items, ({ definition }) => definition.name, (pair) => this.#asMove(pair));
    this.#match(
      items,
      (item) => `${sort(item)} ${item.account.file.change.path}`,
      (pair) => this.#asRename(pair),
    );
    this.#match(items, sort, (pair) => this.#asRename(pair));
  }

  /** Pairs the unpaired items that share a key, the most alike first. */
  #match(
    items: Both<readonly Item[]>,
    keyOf: (item: Item) => string,
    judge: (pair: Both<Item>) => Pair["how"] | false,
  ): void {
    const left = both((side) =>
      Map.groupBy(items[side].filter((item) => !this.#pairOf.has(item)), keyOf)
    );
    for (const [key, gone] of left.before) {
      const come = left.after.get(key) ?? [];
      if (gone.length * come.length > MOST_COMPARED) continue;
      const pairs = gone.flatMap((before) =>
        come.flatMap((after): Pair | [] => {
          const how = before.account.file.language === after.account.file.language &&
            judge({ before, after });
          return how ? { before, after, how } : [];
        })
      );
      for (const pair of heaviestFirst(pairs, ({ before, after }) => likeness(before, after))) {
        this.#add(pair);
      }
    }
  }

  #asMove({ before, after }: Both<Item>): Pair["how"] | false {
    const alike = likeness(before, after);
    const isSubstantial = before.phrases().size >= FEWEST.elsewhere;
    if (before.name === after.name && !before.owner) {
      if (alike >= (isSubstantial ? LEAST.sameName : 1)) return "moved";
      // In Go, a folder is one package, whichever file holds a name.
      return folderOf(before.path) === folderOf(after.path) && !before.isTest && "kept";
    }
    if (before.isTest && before.account === after.account) return "moved";
    const hasMoved = this.#hasCompany({ before, after })
      ? alike >= LEAST.sameName
      : isSubstantial && alike >= LEAST.otherOwner;
    return hasMoved && "moved";
  }

  /** Whether another member went the same way. */
  #hasCompany({ before, after }: Both<Item>): boolean {
    return before.owner?.members.some((member) =>
      after.owner && this.pairOf(member)?.after.owner === after.owner
    ) ?? false;
  }

  #asRename({ before, after }: Both<Item>): Pair["how"] | false {
    const isSameOwner = before.owner || after.owner
      ? this.pairOf(before.owner)?.after === after.owner && after.owner !== undefined
      : before.definition.owner === after.definition.owner;
    if (before.definition.name === after.definition.name || !isSameOwner && !before.isTest) {
      return false;
    }
    const where = isInOneEdit({ before, after }) ? "inPlace" : "elsewhere";
    const { size } = before.phrases();
    const isRetitled = where === "inPlace" &&
      (before.isTest || nameLikeness(before, after) >= LEAST.names);
    const least = isRetitled ? LEAST.retitled : size < FEWEST.toDiffer ? 1 : LEAST.renamed;
    return size >= FEWEST[where] && likeness(before, after) >= least && "renamed";
  }
}

function isCode({ definition }: Item): boolean {
  return definition.kind !== "section";
}

const EDITS_BY_LINE = new WeakMap<Account, Both<Map<number, number>>>();

/** Whether the one's first line was replaced by the other's. */
function isInOneEdit(pair: Both<Item>): boolean {
  const { account } = pair.before;
  const edits = remember(
    EDITS_BY_LINE,
    account,
    () =>
      both((side) =>
        new Map(
          account.edits.flatMap(({ [side]: { start, lines } }, edit) =>
            lines.map((_, at) => [start + at, edit])
          ),
        )
      ),
  );
  const { before, after } = both((side) =>
    account.outline[side]?.linesOf(pair[side].definition.signature)
      .map((line) => edits[side].get(line)).find((edit) => edit !== undefined)
  );
  return account === pair.after.account && before !== undefined && before === after;
}

function unseenWords(accounts: readonly Account[], side: SideName): Set<string> {
  const unparsed = accounts.filter(({ file: { kind, change }, outline }) =>
    !outline[side] && !isMachineMade(kind) && languageOf(change.path) &&
    !languageOf(change.path)?.isData
  );
  return new Set(
    unparsed.flatMap(({ edits }) =>
      edits.flatMap((edit) => edit[side].lines.join("").match(WORDS) ?? [])
    ),
  );
}
