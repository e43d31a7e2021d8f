import { otherSide, type SideName } from "../../base/sides.ts";
import { WORDS } from "../../base/text.ts";
import type { Fates } from "../definitions/fates.ts";
import type { Item } from "../definitions/items.ts";
import { isPublic } from "./is_public.ts";

const OVERRIDE = /\boverride\b(?![^]*\*\/)/i;
const ANOTHERS_MEMBER = /(?<!self|this)(?:\.|->)\w+/g;

/** The public members that a class has on one side, and surely lacks on the other. */
export function membersOnlyOn(side: SideName, fates: Fates): Item[] {
  // A member that turns up in another class may now be inherited from it.
  const elsewhere = new Set(fates.onlyOn(otherSide(side)).map(ownName));
  const members = fates.onlyOn(side).filter((item) =>
    item.definition.owner !== undefined && isPublic(item) && !isInherited(item) &&
    !elsewhere.has(ownName(item))
  );
  return [...Map.groupBy(members, ({ owner }) => owner)].flatMap(([owner, own]) => {
    const other = fates.pairOf(owner)?.[otherSide(side)];
    if (!owner || owner.definition.isReopened && !other) return own;
    // Those of a class that came or went go without saying. A new base or attribute may bring any.
    if (!other || !headOf(other).isSubsetOf(headOf(owner))) return [];
    const known = namesKnownTo(other, fates);
    return own.filter((item) => !known.has(ownName(item).replace("$", "")));
  });
}

function ownName({ definition }: Item): string {
  return definition.name;
}

function isInherited({ account, definition: { name, lead, signature }, text }: Item): boolean {
  return account.file.language?.inheritedNames?.test(name) ||
    OVERRIDE.test(text.slice(lead, signature.end));
}

/** The words of a class's attributes and bases. */
function headOf(owner: Item): Set<string> {
  const { members: [first], definition: { name, signature } } = owner;
  const end = Math.min(signature.end, first?.definition.lead ?? Infinity);
  return new Set(codeOf(owner, end).match(WORDS)).difference(new Set([name]));
}

/** What it may have through a constructor's parameter, an assignment, a macro or a base beside it. */
function namesKnownTo(owner: Item, fates: Fates): Set<string> {
  const neighbours = fates.itemsIn(owner.account, owner.side);
  const hasBaseHere = !headOf(owner).isDisjointFrom(neighbours);
  const code = codeOf(owner, owner.definition.end).replace(ANOTHERS_MEMBER, "");
  return new Set([
    ...code.replaceAll("$", "").match(WORDS) ?? [],
    ...hasBaseHere ? neighbours.values().map(ownName) : [],
  ]);
}

function codeOf({ account, side, definition: { lead } }: Item, end: number): string {
  return account.outline[side]?.codeIn({ start: lead, end }) ?? "";
}
