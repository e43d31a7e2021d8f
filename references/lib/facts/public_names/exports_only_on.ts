import { once } from "../../base/once.ts";
import { otherSide, type SideName } from "../../base/sides.ts";
import { WORDS } from "../../base/text.ts";
import type { Account } from "../causes/account.ts";
import type { Fates } from "../definitions/fates.ts";
import { isSource } from "./is_public.ts";

/** The top-level names that a file offers on one side, and surely does not on the other. */
export function exportsOnlyOn(
  side: SideName,
  account: Account,
  fates: Fates,
): { name: string; path: string }[] {
  const other = otherSide(side);
  const [own, others] = [side, other].map((one) => account.outline[one]?.syntax);
  if (!isSource(account.file, side) || !own) return [];
  const [names, otherNames] = [own.exports(), others?.exports() ?? new Set<string>()];
  // Any name may now come through a new `export *`.
  if (otherNames.difference(names).values().some((name) => name.startsWith("*"))) return [];

  const imported = new Set(others?.imports().flatMap(({ keys }) => keys.join().match(WORDS) ?? []));
  const spelt = once(() => new Set(account.outline[other]?.code().match(WORDS)));
  return [...names.difference(otherNames)].filter((name) => {
    const item = fates.itemsIn(account, side).get(name);
    const pair = fates.pairOf(item);
    if (name.startsWith("*") || name === "default" && !others) return false;
    if (item?.definition.isReopened) return false;
    if (pair) return pair.how === "kept" && pair[other].account === account;
    // A Python module offers what it imports. What is used, with no import, may be a macro's work.
    const isStillThere = item &&
      (imported.has(name) ? account.file.language?.name === "python" : spelt().has(name));
    return !isStillThere && !fates.mayBeUnseen(name, account, other) &&
      !fates.renamed()[side].has(name);
  }).map((name) => ({ name, path: account.file[side]?.path ?? "" }));
}
