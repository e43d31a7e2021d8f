/** The public names that came, went or took another signature, by each language's own rule. */
import { once } from "../base/once.ts";
import { namedPath } from "../base/paths.ts";
import { both, otherSide, type SideName, SIDES } from "../base/sides.ts";
import { named, WORDS } from "../base/text.ts";
import type { Fact } from "../recap/types.ts";
import type { Account } from "./causes/account.ts";
import type { Fates, Pair } from "./definitions/fates.ts";
import type { Item } from "./definitions/items.ts";
import { signaturesOf } from "./definitions/signatures.ts";
import { type Pass, together } from "./pass.ts";

type Named = Fact & { readonly name: string };

export const publicNames: Pass = ({ accounts, fates }) => {
  const lone = both((side) => fates.onlyOn(side));
  // A member that turns up in another class may now be inherited from it.
  const loneNames = both((side) => new Set(lone[side].map(({ definition }) => definition.name)));
  const only = both((side) => [
    ...accounts.flatMap((account) => exportsOnlyOn(side, account, fates)),
    ...lone[side].filter((item) =>
      isOwnPublicMember(item, fates) && !loneNames[otherSide(side)].has(item.definition.name)
    ),
  ]);
  const removed = only.before.map(({ name, path }) =>
    fact(name, path, "removed", `removes the public ${named(name)} from`)
  );
  const added = only.after.map(({ name, path }) =>
    fact(name, path, "added", `adds the public ${named(name)} to`)
  );
  const resigned = fates.pairs.flatMap(signatureFact);
  const names = (facts: readonly Named[]): string[] => facts.map(({ name }) => named(name));
  return {
    findings: [
      ...together("removed name", removed, ["removes", "public name"], names(removed)),
      ...together("signature", resigned, ["changes", "public signature"], names(resigned)),
      { facts: added },
    ],
  };
};

function fact(name: string, path: string, change: string, phrase: string): Named {
  return { type: "public", path, text: `${phrase} ${namedPath(path)}`, name, change };
}

export function isPublic(item: Item): boolean {
  const { account: { file, outline }, side, definition, owner } = item;
  if (file.kind !== "source" || definition.forTests || !definition.isPublic) return false;
  if (owner) return isPublic(owner);
  const exports = outline[side]?.syntax.exports();
  // A Go or Rust method may stand in another file than its type.
  return definition.owner === undefined
    ? Boolean(exports?.has(definition.name) || exports?.has("default"))
    : /^\p{Lu}/u.test(definition.owner) && file.language?.name !== "javascript";
}

/** The members of an owner that came or went go without saying, and an override or a hook is still inherited. */
function isOwnPublicMember(item: Item, fates: Fates): boolean {
  const { definition: { name, owner, lead, signature }, text } = item;
  if (/^(?:__\w+|constructor|initialize)$/.test(name)) return false;
  const owners = fates.pairOf(item.owner);
  return owner !== undefined && isPublic(item) &&
    (!item.owner || owners !== undefined && !maySupply(owners, item, fates)) &&
    !/\boverride\b(?![^]*\*\/)/i.test(text.slice(lead, signature.end));
}

/**
 * Whether a class may have a member, on the side that does not define it, in another way: through
 * a base, a new attribute, a constructor's parameter, an assignment or a macro.
 */
function maySupply(owners: Pair, member: Item, fates: Fates): boolean {
  const [own, other] = [owners[member.side], owners[otherSide(member.side)]];
  const code = ({ account, side, definition: { lead } }: Item, end: number): string =>
    account.outline[side]?.codeIn({ start: lead, end }) ?? "";
  const head = (owner: Item): Set<string> => {
    const firstMember = owner.members[0]?.definition.lead ?? Infinity;
    return new Set(code(owner, Math.min(owner.definition.signature.end, firstMember)).match(WORDS));
  };
  const named = head(other).difference(new Set([other.definition.name]));
  const neighbours = fates.itemsIn(other.account, other.side);
  const isInherited = named.values().some((base) => neighbours.has(base)) &&
    neighbours.values().some(({ definition }) => definition.name === member.definition.name);
  // Another object's member of the same name says nothing.
  const mentions = code(other, other.definition.end).replace(/(?<!self|this)(?:\.|->)\w+/g, "");
  const name = member.definition.name.replace("$", "");
  return isInherited || !named.isSubsetOf(head(own)) ||
    (mentions.replaceAll("$", "").match(WORDS)?.includes(name) ?? false);
}

function exportsOnlyOn(
  side: SideName,
  account: Account,
  fates: Fates,
): { name: string; path: string }[] {
  const other = otherSide(side);
  const [own, others] = [side, other].map((one) => account.outline[one]?.syntax);
  if (account.file.kind !== "source" || !own) return [];
  const [names, otherNames] = [own.exports(), others?.exports() ?? new Set<string>()];
  // Any name may now come through a new `export *`.
  if (otherNames.difference(names).values().some((name) => name.startsWith("*"))) return [];

  const imported = new Set(others?.imports().flatMap(({ keys }) => keys.join().match(WORDS) ?? []));
  const spelt = once(() =>
    new Set(account.outline[other]?.codeIn({ start: 0, end: Infinity }).match(WORDS))
  );
  return [...names.difference(otherNames)].filter((name) => {
    const item = fates.itemsIn(account, side).get(name);
    const pair = fates.pairOf(item);
    if (name.startsWith("*") || name === "default" && !others) return false;
    if (pair) return pair.how === "kept" && pair[other].account === account;
    // A Python module offers what it imports. What is used, with no import, may be a macro's work.
    const isStillThere = item &&
      (imported.has(name) ? account.file.language?.name === "python" : spelt().has(name));
    return !isStillThere && !fates.mayBeUnseen(name, account, other) &&
      !fates.renamed()[side].has(name);
  }).map((name) => ({ name, path: account.file[side]?.path ?? "" }));
}

function signatureFact(pair: Pair): Named[] {
  const { after: { name, path, definition: { kind } } } = pair;
  if (kind !== "function" && kind !== "method" || !SIDES.every((side) => isPublic(pair[side]))) {
    return [];
  }
  const written = both((side) =>
    pair[side].overloads.map(({ signature }) =>
      pair[side].text.slice(signature.start, signature.end)
    ).join()
  );
  if (written.before === written.after) return [];
  const { before, after } = both((side) => signaturesOf(pair[side]));
  const [from, to] = ([[before, after], [after, before]] as const)
    .map(([own, others]) =>
      own.find(({ key }) => !others.some((other) => other.key === key))?.text
    );
  if (!from || !to) return [];
  return [{
    ...fact(name, path, "signature", `changes the signature of the public ${named(name)} in`),
    from,
    to,
  }];
}
