/** Lists what a change does to each source file's definitions, going by that file alone. */
import { both, otherSide, type SideName, SIDES } from "../base/sides.ts";
import { oneLine } from "../base/text.ts";
import type { ChangedSymbol, SymbolKind } from "../recap/types.ts";
import type { Account } from "./causes/account.ts";
import type { Fates } from "./definitions/fates.ts";
import type { Item } from "./definitions/items.ts";
import type { Pass } from "./pass.ts";

const LISTED: readonly SymbolKind[] = ["function", "class", "method", "type", "constant", "field"];

export const symbols: Pass = ({ accounts, fates }) => ({
  files: accounts
    .filter(({ file, outline }) =>
      file.kind === "source" && !file.language?.isData && SIDES.some((side) => outline[side])
    )
    .map((account) => [account.file.change.path, { symbols: symbolsIn(account, fates) }]),
});

function symbolsIn(account: Account, fates: Fates): ChangedSymbol[] {
  const items = both((side) => fates.itemsIn(account, side));
  const listed = (own: Iterable<Item>, change: ChangedSymbol["change"]): ChangedSymbol[] =>
    [...own].flatMap(({ name, definition }) => {
      const kind = LISTED.find((kind) => kind === definition.kind);
      return kind && !definition.forTests ? { name: oneLine(name), kind, change } : [];
    });

  /** The members of a class that came or went whole go without saying. */
  const onlyOn = (side: SideName): Iterable<Item> =>
    items[side].values().filter(({ name, definition: { owner = "", name: own } }) => {
      const other = otherSide(side);
      const { broken, text } = account.outline[other]?.syntax ?? {};
      const isWithOwner = items[side].get(owner)?.definition.kind !== "module" &&
        items[side].has(owner) && !items[other].has(owner);
      return !items[other].has(name) && !isWithOwner && !(broken && text?.includes(own));
    });
  const changed = items.after.values().filter((item) => {
    const old = items.before.get(item.name);
    return old !== undefined && !old.isWrittenLike(item);
  });
  return [
    ...listed(onlyOn("after"), "added"),
    ...listed(changed, "changed"),
    ...listed(onlyOn("before"), "removed"),
  ];
}
