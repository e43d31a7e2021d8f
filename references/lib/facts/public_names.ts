/** The public names that came, went or took another signature, by each language's own rule. */
import { both, once, otherSide, type SideName } from "../base/collections.ts";
import { folderOf } from "../base/paths.ts";
import { named, namedPath, WORDS, wordsOf } from "../base/text.ts";
import type { Change, ChangedFile, DefinedName } from "../change/read_change.ts";
import { redact, type Redacted } from "../secrets/redact.ts";
import { nameOf } from "../syntax/names.ts";
import type { Tree } from "../syntax/tree.ts";
import type { Entry, Listed, Listing } from "./inventory.ts";
import { filesWithNames, takeInventory } from "./inventory.ts";
import { isAside } from "./places.ts";
import { phraseStep, quote, ROOM, type Step } from "./quotes.ts";
import { defineSort, oncePerChange, type Position, positionOf, together } from "./sort.ts";
import { isOnlyOn } from "./spellings.ts";
import { isDependedOn, isInternal, isSource, publicName } from "./visibility.ts";

interface PublicName extends Position {
  readonly type: "public";
  readonly name: Redacted;
  readonly change: "added" | "removed" | "signature";
  readonly isListed?: boolean;
}

const inventory = oncePerChange((change) =>
  takeInventory(change, filesWithNames(change), (file, side) => offeredBy(change, file, side))
);

export const removedNames = defineSort<PublicName>({
  find: (change) => onlyOn("before", change),
  phrase: ({ name, path }) => `removes the public ${named(name)} from ${namedPath(path)}`,
  lines: together("removes", "public name", ({ name }) => named(name)),
});

export const addedNames = defineSort<PublicName>({
  find: (change) => onlyOn("after", change),
  phrase: ({ name, path }) => `adds the public ${named(name)} to ${namedPath(path)}`,
});

/** No type is resolved, so whether a signature breaks a call is not known. */
export const changedSignatures = defineSort<PublicName & Step>({
  async find(change) {
    const facts: (PublicName & Step)[] = [];
    for (const pair of (await inventory(change)).kept) {
      const [old, now] = [pair.before.defined, pair.after.defined];
      if (!old || !now || now.tree.reading.isBroken || headsOf(old) === headsOf(now)) continue;
      const { before, after } = both((side) => signaturesOf(side === "before" ? old : now));
      const from = before.find(({ key }) => !after.some((one) => one.key === key));
      const to = after.find(({ key }) => !before.some((one) => one.key === key)) ?? after[0];
      if (!from || !to || await isInternal(change, old)) continue;
      const step = { from: quote(from.leaves, 10 * ROOM), to: quote(to.leaves, 10 * ROOM) };
      facts.push({ ...factOf(now, "signature"), ...step });
    }
    return facts;
  },
  phrase: (fact) => `changes the signature of the public ${named(fact.name)}: ${phraseStep(fact)}`,
});

function headsOf({ tree, overloads }: DefinedName): string {
  return overloads.map(({ signature }) => tree.text.slice(signature.start, signature.end)).join();
}

/** Each overload's leaves. A default's value is no part of its key. */
function signaturesOf({ tree, overloads, definition: { kind } }: DefinedName) {
  const isCompared = /^(?:function|method|field)$/.test(kind);
  return overloads.filter(({ isPublic }) => isPublic && isCompared).map(({ signature }) => {
    const leaves = tree.root.leavesIn(signature).filter(({ type }) => type !== "comment");
    while (/^(?:=>?|[:;,])$/.test(leaves.at(-1)?.text ?? "")) leaves.pop();
    const code = leaves.map(({ type, text }) => type === "string" ? '""' : text).join(" ");
    const key = code.replace(/ = [^,)]*(?=[,)]|$)/g, "=").replace(/, (?=[)>])|[ ;]/g, "");
    return { leaves, key };
  });
}

function factOf(entry: Listed<Entry>, change: PublicName["change"]): PublicName {
  return { type: "public", ...positionOf(entry), name: redact(entry.name), change };
}

/** The inventory has decided. This only leaves out what another fact, or a row, says already. */
async function onlyOn(side: SideName, change: Change): Promise<PublicName[]> {
  const { definitions } = change;
  const entries = (await inventory(change))[side === "before" ? "gone" : "come"];
  const defined = new Set(entries.flatMap(({ name, defined }) => defined ? name : []));
  const whole = new Set(entries.map((entry) => entry.defined));
  const renamed = definitions.renamed[side];
  const unsaid = entries.filter(({ name, defined: own, file }) => {
    if (name === "default") return file.pair[otherSide(side)];
    // The rename of a namesake, as in an interface, tells of this one too.
    if (!definitions.matchOf(own) && renamed.has(own?.definition.name ?? name)) return false;
    // The name was only passed on.
    if (!own) return !defined.has(name);
    const { owner, definition } = own;
    if (!owner) return !defined.has(definition.owner ?? "");
    return !name.includes(".") || owner.definition.isReopened ||
      !whole.has(owner) && definitions.matchOf(owner);
  });
  const facts = unsaid.map(async (entry): Promise<PublicName | []> => {
    if (await isInternal(change, entry)) return [];
    if (side === "after") return factOf(entry, "added");
    const { how, after } = definitions.matchOf(entry.defined) ?? {};
    // A name that the added code spells may be supplied in another way, or by another package.
    const isSpelt = !isOnlyOn(side, wordsOf(entry.name).slice(-1), change);
    const isGone = after?.name === entry.name || how === "renamed" || !isSpelt;
    const isListed = isGone && !isAside(entry.file.path) &&
      await isDependedOn(change, entry.defined ?? entry);
    return { ...factOf(entry, "removed"), isListed };
  });
  return (await Promise.all(facts)).flat();
}

/** The names that one side of a file offers, and the ways in which it may offer others unseen. */
function offeredBy(change: Change, file: ChangedFile, side: SideName): Listing<Entry> | undefined {
  const [names, tree] = [change.definitions.namesIn(file, side), file.trees[side]];
  if (!tree || !file.hasGrammar) return file.language?.isData ? { entries: [] } : undefined;
  if (/(?:^|\/)(?:package|deno|jsr)\.json$/.test(file.path)) return subpathsIn(tree);

  const starsOf = (own?: Tree) =>
    new Set(own?.reading.exports?.values().filter((name) => name[0] === "*"));
  const exported = isSource(file, side) && tree.reading.exports || new Set<string>();
  // In Go, a folder is one package, whichever file holds a name.
  const scope = file.language?.name === "go" ? folderOf(tree.path) : undefined;
  const offered = Map.groupBy(names.values(), publicName);
  const own = [...offered].flatMap(([name, [defined]]): Entry | [] =>
    name && defined && !defined.definition.isReopened
      ? { name, defined, scope, line: defined.line }
      : []
  );
  const lineOf = (own: string) => names.get(own)?.line ?? tree.lineOf(tree.code.lastIndexOf(own));
  const passedOn = [...exported.difference(starsOf(tree)).difference(offered)]
    .map((name) => ({ name, line: lineOf(name) }));

  const words = once(() => new Set(tree.code.match(WORDS)));
  function mayHide({ name, defined, file: home }: Listed<Entry>): boolean {
    const isSpelt = words().has((defined?.definition.name ?? name).match(WORDS)?.[0] ?? "");
    const here = change.definitions.matchOf(defined)?.[side];
    if (tree?.reading.isBroken && isSpelt) return true;
    if (defined && name.includes(".")) return mayInherit(defined, side, change);
    if (!starsOf(tree).isSubsetOf(starsOf(home.trees[otherSide(side)]))) return true;
    // A Python variable can be imported, though it is not counted as offered.
    if (here?.name === name) {
      return here.definition.kind === "variable" && !!here.definition.isPublic;
    }
    // A Python module offers what it imports. What is used, with no import, may be a macro's work.
    const isImported = tree?.imports.some((own) => own.bindings.some((one) => one.name === name));
    return (!defined || defined.name === name) &&
      (isImported ? file.language?.name === "python" : !here && isSpelt);
  }
  return { entries: [...own, ...passedOn], mayHide };
}

const MIXIN = /^[ \t]+(?:use|include|extend|prepend) +[A-Z\\].*/gm;

/** Whether its class may have, on `side`, a member that only the other side defines as public. */
function mayInherit(member: DefinedName, side: SideName, { definitions }: Change): boolean {
  const { file, tree, name, owner, definition: { name: own, lead: start, end } } = member;
  if (/\b(?:[oO]verride|super|parent::|base\.)/.test(tree.codeIn({ start, end }))) return true;
  const [here, heir] = [member, owner].map((one) => definitions.matchOf(one)?.[side]);
  // The member was made private, unless it now stands in a trait's `impl`, where nothing says `pub`.
  if (here?.name === name) return /^impl.*for/.test(here.definition.conditions ?? "");
  const isInTrait = here?.owner?.definition.kind === "type";
  if (isInTrait || file.language?.inheritedNames?.test(own)) return true;
  if (!owner || !heir) return false;
  // Another base, attribute or mixin may bring any member. So may a base that the change edits.
  const basesOf = ({ tree, definition: { name, lead, signature, end }, members }: DefinedName) => {
    const head = { start: lead, end: Math.min(signature.end, members[0]?.definition.lead ?? end) };
    const mixins = tree.codeIn({ start: lead, end }).match(MIXIN);
    const code = `${tree.codeIn(head)} ${mixins}`.replace(name, "");
    return new Set(code.match(/\b[A-Z]\w*|(?<=@)\w+/g));
  };
  const kin = [heir, ...[...basesOf(heir)].flatMap((base) => definitions.named(base, side))];
  const code = kin.map(({ tree, definition }) => tree.codeIn(definition)).join()
    .replace(/(?<!self|this)(?:\.|->)\w+|\$/g, "");
  return !basesOf(heir).isSubsetOf(basesOf(owner)) ||
    new Set(code.match(WORDS)).has(own.replace("$", ""));
}

/** With no list of subpaths, all of a package's files can be imported. A pattern may hold any. */
function subpathsIn({ root }: Tree): Listing<Entry> {
  const listed = root.items[0]?.items.find((entry) => nameOf(entry) === "exports")?.items
    .filter((entry) => nameOf(entry)[0] === ".");
  const entries = (listed ?? []).flatMap((entry) =>
    entry.text.endsWith("null") ? [] : { name: nameOf(entry), line: entry.line }
  );
  const isInPattern = (name: string): boolean =>
    entries.some((own) => own.name.includes("*") && name.startsWith(own.name.replace(/\*.*/, "")));
  return {
    entries,
    mayHide: ({ name }: Entry) =>
      !listed || name === "." && listed.length === 0 ||
      !listed.map(nameOf).includes(name) && isInPattern(name),
  };
}
