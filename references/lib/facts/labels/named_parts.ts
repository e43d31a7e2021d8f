/** Labels a file by the definitions, tests, keys or headings that have lines to read. */
import { heaviestFirst } from "../../base/heaviest_first.ts";
import { remember } from "../../base/remember.ts";
import { SIDES } from "../../base/sides.ts";
import { firstFew, named } from "../../base/text.ts";
import { qualifiedName } from "../../syntax/syntax.ts";
import type { Account } from "../causes/account.ts";
import type { Fates } from "../definitions/fates.ts";
import type { Item } from "../definitions/items.ts";

const VERBS = ["add", "rename", "change", "remove", "move in", "move out"] as const;
const MOST = { names: 2, nameLength: 40, length: 80 };

type Verb = typeof VERBS[number];

export function byNamedParts(
  account: Account,
  fates: Fates,
  isSaid = (_line: string) => false,
): string {
  const parts = new Map<string, { verb: Verb; name: string; lines: number }>();
  const known = new Map<Item, [Verb, string] | []>();
  for (const side of SIDES.toReversed()) {
    for (const { line, text } of account.wordedLinesToRead(side)) {
      const definition = isSaid(text) ? undefined : account.outline[side]?.definitionAt(line);
      const item = definition && fates.itemsIn(account, side).get(qualifiedName(definition));
      const [verb, name] = item
        ? remember(known, item, () => wordsFor(outermost(item, fates), fates) ?? [])
        : [];
      if (!verb || !name) continue;
      parts.set(verb + name, { verb, name, lines: 1 + (parts.get(verb + name)?.lines ?? 0) });
    }
  }
  const byVerb = Map.groupBy(parts.values(), ({ verb }) => verb);
  const verbs = VERBS.filter((verb) => byVerb.has(verb)).slice(0, 3);
  const label = (most: number): string =>
    verbs.map((verb) => {
      const own = byVerb.get(verb) ?? [];
      const chosen = new Set(heaviestFirst(own, ({ lines }) => lines).slice(0, most));
      const names = heaviestFirst(own, (part) => Number(chosen.has(part))).map(({ name }) => name);
      return `${verb} ${firstFew(names, most)}`;
    }).join("; ");
  return label(MOST.names).length > MOST.length ? label(1) : label(MOST.names);
}

/** The members of what came or went whole go without saying, unless they are tests. */
function outermost(item: Item, fates: Fates): Item {
  const { owner } = item;
  const isWhole = owner && !owner.definition.isReopened && !fates.pairOf(owner) &&
    !fates.pairOf(item);
  return isWhole && !item.isTest ? outermost(owner, fates) : item;
}

function wordsFor(item: Item, fates: Fates): [Verb, string] | undefined {
  const pair = fates.pairOf(item);
  if (!pair) {
    const isWrapper = item.definition.isReopened && item.members.length > 0;
    if (isWrapper || item.members.some(holdsTests)) return undefined;
    return [
      !fates.isOnlyOnItsSide(item) ? "change" : item.side === "after" ? "add" : "remove",
      shown(item),
    ];
  }
  const { before, after, how } = pair;
  if (how === "renamed") {
    return item.isTest
      ? ["change", shown(after)]
      : ["rename", `${shown(before)} to ${shown(after)}`];
  }
  if (before.account !== after.account) {
    return [item === after ? "move in" : "move out", shown(item)];
  }
  return before.isWrittenLike(after) && how === "kept" ? undefined : ["change", shown(after)];
}

function holdsTests(item: Item): boolean {
  return item.isTest || item.members.some(holdsTests);
}

function shown({ name, definition, isTest }: Item): string {
  if (name === "default" && definition.kind !== "section") return "the default export";
  return shownName(isTest || definition.kind === "suite" ? definition.name : name);
}

/** An identifier stands bare. Anything else needs backticks to show where it ends. */
export function shownName(name: string): string {
  return /^[\p{L}\w$#.]{1,60}[!?]?$/u.test(name) ? name : named(name, MOST.nameLength);
}
