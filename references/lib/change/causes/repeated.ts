/** Claims the blocks that hold nothing but edits made alike in many. One of each is left to read. */
import { posix } from "node:path";
import type { Both, SideName } from "../../base/collections.ts";
import { both, commonestFirst, heaviestFirst, otherSide } from "../../base/collections.ts";
import { remember, SIDES } from "../../base/collections.ts";
import { dialectOf, folderOf } from "../../base/paths.ts";
import type { Block } from "../../git/file_pairs.ts";
import { nameOf } from "../../syntax/names.ts";
import type { Node, Tree } from "../../syntax/tree.ts";
import type { Pairing } from "../align.ts";
import { type ChangedFile, linesOf } from "../changed_file.ts";
import { type Edit, isImport } from "../edits.ts";

export const FEWEST_REPEATS = 5;

/** The keywords, and the names that are in scope though no line of a file spells them. */
const NO_NEW_NAME = new Set(
  `true false null nil undefined True False None TRUE FALSE NULL self this super and or not in is of
  as if unless else elif while until for do break continue return yield throw raise pass await async
  defer go new delete del let var val const mut static final readonly volatile public private
  protected internal sealed abstract override virtual unsafe try catch finally int long short char
  byte float double bool boolean string str bytes number bigint void any all unknown never object
  list set dict tuple map min max abs sum len round floor ceil sorted reversed eval exec open
  next some every type class struct interface Ok Err Some NaN`.split(/\s+/),
);
/** Another name makes another check, another assertion or another value: `role = Role.Guest`. */
const DECIDES = /^(?:if|unless|guard|@)|\b(?:assert|expect|should|require\.)|[=:] ?[\w.:]+[,;]?$/i;
/** To put one of these names for another may open a door, as `[AllowAnonymous]` does. */
const OF_RIGHTS = /auth(?!ors?\b)|admin|login|permi|anonym|csrf|^skip_/im;
const HOLDS_STEPS = /(?:^| )(?:run|scripts?|commands?|\w+_script)(?: |$)/;
/** All of an import but the names that it binds. */
const SOURCE =
  /^from \S+|["'].*["']|\w+(?:\.|::|\\)|\b(?:import|from|use|using|static|type|as|const|require)\b/g;

/** A difference, and what must hold in five blocks for it to be repeated. With nothing, it never is. */
interface Part extends Partial<Both<Node>> {
  readonly edit: Edit;
  readonly proof?: string;
}

export function claimRepeated(edits: ReadonlyMap<ChangedFile, readonly Edit[]>): void {
  const all = [...edits.values()].flat().filter(({ file }) => file.isOnBothSides).flatMap(partsOf);
  const decides = (part: Part): boolean =>
    isImport(part.edit) || DECIDES.test(part.edit.node.code) || OF_RIGHTS.test(step(part));
  const ordinary = new Set(all.filter((part) => isRename(part) && !decides(part)).map(step));
  const isProved = (part: Part): boolean =>
    !!part.proof && (!isRename(part) || ordinary.has(step(part)));
  const counts = new Map(commonestFirst(all.flatMap(({ proof }) => proof ?? [])));
  const isCommon = ({ proof = "" }: Part): boolean => (counts.get(proof) ?? 0) >= FEWEST_REPEATS;

  const blocks = [...Map.groupBy(all, ({ edit }) => edit.file)].flatMap(([file, own]) => {
    const mayBeBroken = !file.isProvable && wasSound(file);
    if (!own.some(isCommon) || mayBeBroken || mergesNames(own)) return [];
    const blockOf = ({ before, after }: Part) =>
      after ? file.blockAt("after", after.line) : file.blockAt("before", before?.line ?? -1);
    return [...Map.groupBy(own, blockOf)].flatMap(([block, parts]) =>
      block && parts.every(isProved) && !isSwap(parts) &&
        residue(file, block, parts, "before") === residue(file, block, parts, "after")
        ? { file, block, proofs: [...new Set(parts.map(({ proof = "" }) => proof))] }
        : []
    );
  });
  const places = new Map(commonestFirst(blocks.flatMap(({ proofs }) => proofs)));
  const mechanical = blocks.filter(({ proofs }) =>
    proofs.every((proof) => (places.get(proof) ?? 0) >= FEWEST_REPEATS)
  );

  // The best example is a short one, in source.
  const shown = new Set<string>();
  const worth = ({ file, block }: typeof blocks[number]): number =>
    Number(file.kind === "source") + 1 / (1 + block.before.lines.length + block.after.lines.length);
  for (const { file, block, proofs } of heaviestFirst(mechanical, worth)) {
    const isExample = proofs.some((proof) => !shown.has(proof));
    for (const proof of proofs) shown.add(proof);
    for (const side of isExample ? [] : SIDES) {
      for (const line of linesOf(block[side])) file.causes.claim(side, line, "repeated");
    }
  }
}

/** An edit may have broken a file only if its grammar could read that before. */
function wasSound({ trees: { before }, hasGrammar, language }: ChangedFile): boolean {
  return hasGrammar ? !before?.reading.isBroken : language !== undefined;
}

/** An entry that goes and one that comes in its place may be one whose key and value both changed. */
function isSwap(parts: readonly Part[]): boolean {
  return SIDES.every((side) => parts.some((part) => !part[side] && !isImport(part.edit)));
}

function step({ before, after }: Partial<Both<Node>>): string {
  return `${before?.text ?? ""}\n${after?.text ?? ""}`;
}

function isRename({ proof }: Part): boolean {
  return proof?.startsWith("name ") ?? false;
}

function partsOf(edit: Edit): Part[] {
  const { file, node, before, after, differences } = edit;
  if (edit.isMoved) return [{ edit, before, after }];
  if (isImport(edit) && !differences.every((one) => isRenaming(edit, one))) {
    return [{ edit, before, after, proof: importProof(edit) }];
  }
  const isProse = node.type === "comment" || node.type === "line" && file.kind === "docs";
  return differences.map((one) => {
    if (isProse) {
      return { ...one, edit, proof: file.kind === "docs" ? `prose ${step(one)}` : undefined };
    }
    const proof = isRenaming(edit, one)
      ? `name ${roleOf(one.after)} ${step(one)}`
      : entryProof(edit);
    return { ...one, edit, proof };
  });
}

/** The new name must be new to the file, and the old one left nowhere but as another's member. */
export function isRenaming({ file, node }: Edit, { before, after }: Pairing): boolean {
  if (before?.type !== "word" || after?.type !== "word" || node.type === "line") return false;
  const [old, now] = [before.text, after.text];
  return dialectOf(file.path) === "code" && !file.language?.isData && !/^\d/.test(old) &&
    !/^\d/.test(now) && !NO_NEW_NAME.has(now) && !NO_NEW_NAME.has(old) &&
    !wordsOf(before.tree).has(now) && !wordsOf(before.tree).has(`.${now}`) &&
    !wordsOf(after.tree).has(old);
}

const WORD_OR_MEMBER = /(?:(?<!\.)\.)?[\w$\x80-\uffff]+/g;
const WORDS_OF = new WeakMap<Tree, Set<string>>();

/** Those of strings and templates too. A member keeps its dot, and `$uid` is `uid` as well. */
function wordsOf(tree: Tree): ReadonlySet<string> {
  const words = () => tree.code.replace(/\$(\w+)/g, "$& $1").match(WORD_OR_MEMBER);
  return remember(WORDS_OF, tree, () => new Set(words()));
}

const RECEIVER = /(\w*)(?:\([^()]*\))?\s*(?:\??\.|->|::)$/;
const HOLDS_A_KEY = /argument|pair|Property|Attribute|element|field_initializer/;

/** A variable's new name is not thereby a keyword argument's, a key's or another object's member's. */
function roleOf(name?: Node): string {
  if (!name) return "";
  const { tree: { code }, start, end, parent } = name;
  const receiver = RECEIVER.exec(code.slice(Math.max(0, start - 80), start));
  if (receiver) return `member of ${receiver[1]}`;
  if (/shorthand/.test(parent?.type ?? "")) return "shorthand";
  const isKey = /^ ?(?:=(?![=>])|:(?![:=]))/.test(code.slice(end, end + 3)) &&
    parent?.start === start &&
    HOLDS_A_KEY.test(parent.type + parent.parent?.type);
  return isKey ? "key" : "variable";
}

/** The same entry comes or goes under the same keys, or takes another key and keeps its value. */
function entryProof({ file, node, before, after, differences }: Edit): string | undefined {
  const isEntry = file.language?.isData ||
    /^(?:ObjectProperty|pair|keyed_element)$/.test(node.type);
  const isOwnKey = ({ after: key }: Pairing) =>
    differences.length === 1 && key?.start === node.start;
  const isChanged = before && after && !differences.every(isOwnKey);
  if (!isEntry || !node.isItem || node.text.includes("\n") || isChanged) return undefined;
  const [name, keys] = [nameOf(node), node.lineage.slice(1).map(nameOf).filter(Boolean).join(" ")];
  const isTwice = name &&
    after?.parent?.children.some((other) =>
      other !== after && other.text.slice(0, name.length + 1).includes(name) &&
      nameOf(other) === name
    );
  if (!keys || isTwice || HOLDS_STEPS.test(keys)) return undefined;
  return `under ${keys} ${resolved(file, step({ before, after }))}`;
}

/** An import must bind names, and no name that the file spells may come to mean something else. */
function importProof(edit: Edit): string | undefined {
  const { file, node } = edit;
  if (/^(?:import|require\w*) ?["']|^[_.#]/.test(node.code)) return undefined;
  const bound = both((side) => new Set(edit[side]?.code.replace(SOURCE, "").match(/[\w$*]+/g)));
  const isSafe = SIDES.every((side) => {
    const other = file.trees[otherSide(side)];
    return bound[side].difference(bound[otherSide(side)]).values()
      .every((name) => name !== "*" && other && !wordsOf(other).has(name));
  });
  return isSafe ? `import ${node.lineage.length} ${resolved(file, step(edit))}` : undefined;
}

/** A relative path repeats only where it leads to the same place. */
function resolved({ path }: ChangedFile, text: string): string {
  return text.replace(/(?<=["' ])\.\.?\/[^"'\s]*/g, (own) => posix.join(folderOf(path), own))
    .replace(
      /(?<=from )\.+|\b(?:super|self)(?=::)/g,
      (own) => posix.join(folderOf(path), "../".repeat(own.length - 1)),
    );
}

/** A block's lines to read, without their differences. Equal on both sides, nothing else changed. */
function residue(file: ChangedFile, block: Block, parts: readonly Part[], side: SideName): string {
  const [tree, { start: first, lines }] = [file.trees[side] as Tree, block[side]];
  const inOrder = parts.toSorted((a, b) => (b[side]?.start ?? 0) - (a[side]?.start ?? 0));
  const { start, end } = tree.spanOf(first, first + lines.length - 1);
  let text = lines.length > 0 ? tree.text.slice(start, end) : "";
  for (const part of inOrder) {
    const [node, mark] = [part[side], part[otherSide(side)] ? `\0${part.proof}\0` : ""];
    if (!node) continue;
    if (node.start < start || node.end > end) return side;
    text = text.slice(0, node.start - start) + mark + text.slice(node.end - start);
  }
  return text.replace(/(?<=\S)[ \t]+/g, " ").split("\n").filter((line) => !/^[\s,-]*$/.test(line))
    .map((line) => line.replace(/, ?$/, "")).join("\n");
}

/** Whether two names become one, or one becomes two. */
function mergesNames(parts: readonly Part[]): boolean {
  const renames = parts.filter(isRename);
  const { size } = new Set(renames.map(step));
  return SIDES.some((side) => new Set(renames.map((rename) => rename[side]?.text)).size < size);
}
