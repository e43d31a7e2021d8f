/** What became of each definition. One that moved or was renamed is neither removed nor added. */
import { heaviestFirst } from "../../base/heaviest_first.ts";
import { once } from "../../base/once.ts";
import { remember } from "../../base/remember.ts";
import { type Both, both, otherSide, type SideName, SIDES } from "../../base/sides.ts";
import { WORDS } from "../../base/text.ts";
import { isMachineMade } from "../../recap/kinds.ts";
import { languageOf } from "../../syntax/languages.ts";
import type { Account } from "../causes/account.ts";
import { hidesTests } from "./hidden_tests.ts";
import { type Item, itemsIn } from "./items.ts";
import { asMove, asRename, likeness, type Successor } from "./resemblance.ts";

/** A member that went with its owner is `kept`, and so is one that may or may not have moved. */
export interface Pair extends Both<Item> {
  readonly how: "kept" | "moved" | "renamed";
}

type Judge = (pair: Both<Item>, successorOf: Successor) => Pair["how"] | false;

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
  readonly #hidesTests = new Map<Account, Both<boolean>>();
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
      this.#follow(both((side) => (levels[side].get(depth) ?? []).filter(canMove)));
    }
    // A function may have become a method, or the reverse.
    this.#match(both((side) => this.#all(side).filter(canMove)), ownName, asMove);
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
    const { account, definition: { name, kind, isReopened } } = item;
    const other = otherSide(item.side);
    if (this.#pairOf.has(item) || isReopened) return false;
    const mayBeHidden = kind === "test" &&
      remember(this.#hidesTests, account, () => hidesTests(account))[other];
    return !mayBeHidden && !this.mayBeUnseen(name, account, other);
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
    this.#match(items, ownName, asMove);
    this.#match(items, (item) => `${sort(item)} ${item.account.file.change.path}`, asRename);
    this.#match(items, sort, asRename);
  }

  /** Pairs the unpaired items that share a key, the most alike first. */
  #match(items: Both<readonly Item[]>, keyOf: (item: Item) => string, judge: Judge): void {
    const left = both((side) =>
      Map.groupBy(items[side].filter((item) => !this.#pairOf.has(item)), keyOf)
    );
    const successorOf: Successor = (item) => this.pairOf(item)?.after;
    for (const [key, gone] of left.before) {
      const pairs = candidates(gone, left.after.get(key) ?? []).flatMap(({ before, after }) => {
        const how = before.account.file.language === after.account.file.language &&
          judge({ before, after }, successorOf);
        return how ? { before, after, how } : [];
      });
      heaviestFirst(pairs, ({ before, after }) => likeness(before, after)).forEach((pair) =>
        this.#add(pair)
      );
    }
  }
}

function canMove({ definition }: Item): boolean {
  return definition.kind !== "section" && !definition.isReopened;
}

function ownName({ definition }: Item): string {
  return definition.name;
}

/** Each with each; or, of too many, those with the same words, in their order. */
function candidates(gone: readonly Item[], come: readonly Item[]): Both<Item>[] {
  if (gone.length * come.length <= MOST_COMPARED) {
    return gone.flatMap((before) => come.map((after) => ({ before, after })));
  }
  const wording = (item: Item): string => [...item.phrases()].join();
  const twins = Map.groupBy(come.toReversed(), wording);
  return gone.flatMap((before) => {
    const after = twins.get(wording(before))?.pop();
    return after ? { before, after } : [];
  });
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
