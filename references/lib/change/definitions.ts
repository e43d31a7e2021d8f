/** The names that each side defines, and what became of each: whether it stayed, moved or was renamed. */
import { type Both, both, otherSide, type SideName, SIDES } from "../base/collections.ts";
import { countBelow, heaviestFirst, remember } from "../base/collections.ts";
import { folderOf } from "../base/paths.ts";
import { WORDS } from "../base/text.ts";
import { languageOf } from "../syntax/languages.ts";
import type { Definition, Marks, Span, Tree } from "../syntax/tree.ts";
import { qualifiedName } from "../syntax/tree.ts";
import type { ChangedFile } from "./changed_file.ts";

/** A member that went with its owner is `kept`, and so is one that may or may not have moved. */
export interface Match extends Both<DefinedName> {
  readonly how: "kept" | "moved" | "renamed";
}

/** What a change does to one name, going by its file alone. */
export interface Outcome extends Partial<Both<DefinedName>> {
  readonly defined: DefinedName;
  readonly change: "added" | "changed" | "removed";
}

/** The likeness that two definitions must have to be one. */
const LEAST = { sameName: 0.25, otherOwner: 0.6, renamed: 0.8, retitled: 0.6, names: 0.75 };
/** With fewer phrases, two are alike by chance; and two short ones that differ at all are two. */
const FEWEST = { inPlace: 3, elsewhere: 8, toDiffer: 25 };
/** Two tests do not share a title of so many characters by chance. */
const TELLING_TITLE = 16;
/** In pairs. This keeps the time in proportion to the change. */
const MOST_COMPARED = 10_000;

export class Definitions {
  readonly matches: Match[] = [];
  /** By side, the own names of what was renamed. */
  readonly renamed: Both<ReadonlySet<string>>;
  readonly #names = new Map<Tree | undefined, Map<string, DefinedName>>();
  readonly #byOwnName: Both<Map<string, DefinedName[]>>;
  readonly #matchOf = new Map<DefinedName | undefined, Match>();
  readonly #outcomes = new Map<ChangedFile, Outcome[]>();

  constructor(files: readonly ChangedFile[]) {
    for (const file of files) {
      for (const side of SIDES) this.#names.set(file.trees[side], namesIn(file, side));
    }
    const all = both((side) => files.flatMap((file) => [...this.namesIn(file, side).values()]));
    // Owners are settled first, so that their members can follow them.
    const levels = both((side) => Map.groupBy(all[side], ({ depth }) => depth));
    const ownName = ({ definition }: DefinedName): string => definition.name;
    this.#byOwnName = both((side) => Map.groupBy(all[side], ownName));
    const sort = ({ isTest, definition }: DefinedName): string => isTest ? "test" : definition.kind;
    for (let depth = 0; levels.before.has(depth) || depth < 2; depth++) {
      const names = both((side) => levels[side].get(depth) ?? []);
      for (const name of names.before) this.#keep(name);
      this.#match(names, ownName, this.#asMove);
      this.#match(names, (name) => `${sort(name)} ${name.file.path}`, this.#asRename);
      this.#match(names, sort, this.#asRename);
      // A test may be renamed so as to be none.
      this.#match(names, (name) => `${name.definition.kind} ${name.file.path}`, this.#asRename);
    }
    // A function may have become a method, or the reverse.
    this.#match(all, ownName, this.#asMove);
    const renames = this.matches.filter(({ how }) => how === "renamed");
    this.renamed = both((side) => new Set(renames.map((match) => ownName(match[side]))));
  }

  /** By qualified name, in the file's order. */
  namesIn({ trees }: ChangedFile, side: SideName): ReadonlyMap<string, DefinedName> {
    return this.#names.get(trees[side]) ?? new Map();
  }

  /** The innermost name that has a line. */
  nameAt(tree: Tree, line: number): DefinedName | undefined {
    const definition = tree.definitionAt(line);
    return definition && this.#names.get(tree)?.get(qualifiedName(definition));
  }

  /** Those with this name of their own, in any file. */
  named(name: string, side: SideName): readonly DefinedName[] {
    return this.#byOwnName[side].get(name) ?? [];
  }

  matchOf(name?: DefinedName): Match | undefined {
    return this.#matchOf.get(name);
  }

  /** The one account of a file's definitions, which its symbols, label and blast radius share. */
  outcomesIn(file: ChangedFile): readonly Outcome[] {
    const names = both((side) => this.namesIn(file, side));
    const outcomeOf = (defined: DefinedName): Outcome | [] => {
      const { name, side, definition } = defined;
      const [before, after] = SIDES.map((own) => names[own].get(name));
      // What a parser had to skip may still be there.
      const other = file.trees[otherSide(side)];
      const mayStay = other?.reading.isBroken && other.text.includes(definition.name);
      if (before && after ? side === "before" || before.isWrittenLike(after) : mayStay) return [];
      return { defined, before, after, change: !before ? "added" : after ? "changed" : "removed" };
    };
    const all = (): DefinedName[] => [...names.after.values(), ...names.before.values()];
    return remember(this.#outcomes, file, () => all().flatMap(outcomeOf));
  }

  #add(match: Match): void {
    if (SIDES.some((side) => this.#matchOf.has(match[side]))) return;
    for (const side of SIDES) this.#matchOf.set(match[side], match);
    this.matches.push(match);
  }

  #keep(before: DefinedName): void {
    const { file, name } = this.matchOf(before.owner)?.after ?? {};
    const after = this.namesIn(before.file, "after").get(before.name) ??
      (file && this.namesIn(file, "after").get(`${name}.${before.definition.name}`));
    if (after) this.#add({ before, after, how: "kept" });
  }

  /** Pairs the unmatched names that share a key: the most alike first, and then the nearest named. */
  #match(
    names: Both<readonly DefinedName[]>,
    keyOf: (name: DefinedName) => string,
    judge: (pair: Both<DefinedName>) => Match["how"] | false,
  ): void {
    const isFree = (name: DefinedName) => !this.#matchOf.has(name) && !name.definition.isReopened;
    const left = both((side) => Map.groupBy(names[side].filter(isFree), keyOf));
    for (const [key, gone] of left.before) {
      const found = candidates(gone, left.after.get(key) ?? []).flatMap((pair) => {
        const how = pair.before.file.language === pair.after.file.language && judge(pair);
        return how ? { ...pair, how } : [];
      });
      heaviestFirst(heaviestFirst(found, nameLikeness), likeness).forEach((one) => this.#add(one));
    }
  }

  /** Of two with one name. */
  readonly #asMove = (pair: Both<DefinedName>): Match["how"] | false => {
    const { before, after } = pair;
    // A constructor has the name of its class.
    if ((before.definition.kind === "class") !== (after.definition.kind === "class")) return false;
    const [alike, isSubstantial] = [likeness(pair), before.phrases.size >= FEWEST.elsewhere];
    const isTelling = before.isTest && after.isTest &&
      before.definition.name.length >= TELLING_TITLE;
    if (before.name === after.name && !before.owner) {
      if (alike >= (isSubstantial ? LEAST.sameName : 1)) return "moved";
      // In Go, a folder is one package, whichever file holds a name.
      const isBeside = folderOf(before.tree.path) === folderOf(after.tree.path) && !before.isTest;
      return (isBeside || isTelling) && "kept";
    }
    if (before.isTest && (before.file === after.file || alike === 1)) return "moved";
    const hasCompany = after.owner &&
      before.owner?.members.some((member) => this.matchOf(member)?.after.owner === after.owner);
    const least = hasCompany ? LEAST.sameName : isSubstantial ? LEAST.otherOwner : Infinity;
    return alike >= least ? "moved" : isTelling && "kept";
  };

  readonly #asRename = (pair: Both<DefinedName>): "renamed" | false => {
    const { before, after } = pair;
    const isSameOwner = before.owner || after.owner
      ? after.owner !== undefined && this.matchOf(before.owner)?.after === after.owner
      : before.definition.owner === after.definition.owner;
    if (before.definition.name === after.definition.name || !isSameOwner && !before.isTest) {
      return false;
    }
    const [old, now] = [before, after].map(({ file, side, line }) => file.blockAt(side, line));
    const [isInPlace, { size }] = [old !== undefined && old === now, before.phrases];
    // A test is often retitled, so that being one is a sign, as a like name is.
    const signs = isInPlace ? +before.isTest + +(nameLikeness(pair) >= LEAST.names) : 0;
    const least = [size < FEWEST.toDiffer ? 1 : LEAST.renamed, LEAST.retitled][signs];
    return size >= (isInPlace ? FEWEST.inPlace : FEWEST.elsewhere) &&
      likeness(pair) >= (least ?? LEAST.sameName) && ![before, after].some(sharesItsText) &&
      "renamed";
  };
}

/** Each with each; or, of too many, those with the same words, in their order. */
function candidates(gone: DefinedName[], come: DefinedName[]): Both<DefinedName>[] {
  if (gone.length * come.length <= MOST_COMPARED) {
    return gone.flatMap((before) => come.map((after) => ({ before, after })));
  }
  const wording = (name: DefinedName): string => [...name.phrases].join();
  const twins = Map.groupBy(come.toReversed(), wording);
  return gone.flatMap((before) => {
    const after = twins.get(wording(before))?.pop();
    return after ? { before, after } : [];
  });
}

/** The names of `const { a, b } = f()` share one text, which makes any two of them alike. */
function sharesItsText({ tree, definition: { start } }: DefinedName): boolean {
  return /^(?:export )?(?:const|let|var) [{[]/.test(tree.text.slice(start, start + 20));
}

/** From 0 to 1: the share of their members that two sets have in common. */
export function shared({ before, after }: Both<ReadonlySet<string>>): number {
  return 2 * before.intersection(after).size / (before.size + after.size) || 0;
}

function likeness(pair: Both<DefinedName>): number {
  return shared(both((side) => pair[side].phrases));
}

function nameLikeness(pair: Both<DefinedName>): number {
  const partsOf = (name: string) => name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase();
  return shared(both((side) => new Set(partsOf(pair[side].definition.name).split(/[_ ]/))));
}

const MEMBERS_OR_WORDS = new RegExp(String.raw`(?:(?<!self)\.)?${WORDS.source}`, "gu");

/** All that one side of a file defines under one qualified name. Overloads count as one. */
export class DefinedName {
  readonly members: DefinedName[] = [];
  readonly overloads: Definition[];
  #phrases?: Set<string>;
  #starts?: number[];

  constructor(
    readonly file: ChangedFile,
    readonly side: SideName,
    readonly tree: Tree,
    readonly name: string,
    readonly definition: Definition,
    readonly owner?: DefinedName,
  ) {
    this.overloads = [definition];
    owner?.members.push(this);
  }

  /** The lines that are its own and no member's: an edit to a method is not one to its class. */
  get lines(): number[] {
    return this.overloads.flatMap((one) =>
      this.tree.linesOf({ start: one.lead, end: one.end }).filter((line) =>
        !`${this.tree.definitionAt(line)?.owner}.`.startsWith(`${this.name}.`)
      )
    );
  }

  /** Whether the signature of one of the overloads starts in a span. */
  hasSignatureIn({ start, end }: Span): boolean {
    this.#starts ??= this.overloads.map(({ signature }) => signature.start).sort((a, b) => a - b);
    return countBelow(this.#starts, end) > countBelow(this.#starts, start);
  }

  /** Apart from blank lines, members, and how deeply the whole is indented. */
  isWrittenLike(other: DefinedName): boolean {
    const whole = ({ tree, overloads }: DefinedName): string =>
      overloads.map(({ lead, end }) => tree.text.slice(lead, end)).join();
    function own({ tree, lines, line: first }: DefinedName): string {
      const indent = /^\s*/.exec(tree.textOf(first))?.[0] ?? "";
      const texts = lines.map((line) => tree.textOf(line).replace(indent, "").trimEnd());
      return texts.filter((text) => /[^\s,;]/.test(text)).join();
    }
    const [old, now] = [whole(this), whole(other)];
    const hasMembers = this.members.length + other.members.length > 0;
    const mayBe = hasMembers || old.replace(/[\s,;]+/g, "") === now.replace(/[\s,;]+/g, "");
    return old === now || mayBe && own(this) === own(other);
  }

  /** Each pair of words that follow one another in the definition, leaving out its name. */
  get phrases(): Set<string> {
    if (this.#phrases) return this.#phrases;
    const { name, start, end, kind } = this.definition;
    const text = this.tree.text.slice(start, end);
    const nameless = kind === "test" || kind === "suite" ? text.replace(name, "") : text;
    const words = (nameless.match(MEMBERS_OR_WORDS) ?? []).filter((word) => word !== name);
    return this.#phrases = new Set(words.map((word, at) => `${words[at - 1]} ${word}`));
  }

  /** The line of the signature, and not of a comment or an attribute above it. */
  get line(): number {
    return firstLine(this.tree, this.definition);
  }

  get depth(): number {
    return this.owner ? this.owner.depth + 1 : Number(this.definition.owner !== undefined);
  }

  /** The definition's own marks, and its owners'. */
  get marks(): Marks {
    return Object.assign({}, this.owner?.marks, ...this.overloads.map(({ marks }) => marks));
  }

  get isTest(): boolean {
    const { kind, name, isPublic, marks = {} } = this.definition;
    if (kind !== "function" && kind !== "method") return kind === "test";
    if ("fixture" in marks) return false;
    const { testNames, testFiles } = this.file.language ?? languageOf(this.tree.path) ?? {};
    // A class's tests may be inherited by one in another file.
    const isCollected = testFiles?.test(this.tree.path) ||
      kind === "method" && this.file.kind === "tests";
    return "test" in marks ||
      Boolean(isPublic && ("test" in this.marks || isCollected && testNames?.test(name)));
  }
}

/** By qualified name, in the file's order. */
export function namesIn(file: ChangedFile, side: SideName, tree = file.trees[side]) {
  const names = new Map<string, DefinedName>();
  if (!tree) return names;
  for (const one of tree.definitions) {
    const [name, owner] = [qualifiedName(one), names.get(one.owner ?? "")];
    if (names.has(name)) names.get(name)?.overloads.push(one);
    else names.set(name, new DefinedName(file, side, tree, name, one, owner));
  }
  return names;
}

export function firstLine(tree: Tree, { signature: { start, end } }: Definition): number {
  return tree.lineOf(start + Math.max(0, tree.text.slice(start, end).search(/\S/)));
}
