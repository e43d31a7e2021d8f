/** An edit is a pair of items: statements, members or entries, of which either may be absent. */
import { type Both, both, otherSide, remember, type SideName, SIDES } from "../base/collections.ts";
import type { Node } from "../syntax/tree.ts";
import { align, areAlike, type Pairing } from "./align.ts";
import type { ChangedFile } from "./changed_file.ts";
import type { DefinedName, Definitions } from "./definitions.ts";

/** Two items that answer to one another, and the two that hold those. */
export interface Holders extends Both<Node> {
  readonly holders?: Holders;
}

export interface Edit extends Partial<Both<Node>> {
  readonly file: ChangedFile;
  /** The new side, unless the item is gone, and the item there. */
  readonly side: SideName;
  readonly node: Node;
  /** The smallest parts that differ. The items inside a pair have edits of their own. */
  readonly differences: readonly Pairing[];
  /** From the items inwards, each pair of nodes that holds every difference. */
  readonly pairs: readonly Both<Node>[];
  readonly holders?: Holders;
  /** The item is on both sides, in another place: reordered, wrapped in a block or unwrapped. */
  isMoved: boolean;
  /** The item is a block that came or went round such items. */
  isWrapper?: boolean;
}

type Found = Pick<Edit, "differences" | "pairs">;

const SAME: Found = { differences: [], pairs: [] };
/** In levels. Two nodes that are deeper than this differ as wholes. */
const DEEPEST = 200;
/** Among more lone edits than this, none is looked for inside the others. */
const MOST_WRAPPED = 30;
/** What may stand before an item that begins its line, as a dash does in YAML. */
const MARGIN = /(?<=(?:^|\n)\ufeff?[ \t]{0,200}(?:- +|\} ?)?)/y;

const ONLY_GROUPS = /^(?:modifiers|body_statement|block_body|statement_list)$/;

/** An item that shares its line with what holds it is only a part of that, as in `if (a) return`. */
function isUnit(node: Node): boolean {
  if (!node.isItem) return node.type === "comment";
  return node.startsLike(MARGIN) || node.tree.text[node.start] === "@" || !node.parent?.parent;
}

export function findEdits(file: ChangedFile, definitions: Definitions): Edit[] {
  const [edits, isFreeForm] = [[] as Edit[], FREE_FORM.test(file.path)];
  const definedBy = (node: Node): DefinedName | undefined => {
    const name = node.isItem ? definitions.nameAt(node.tree, node.line) : undefined;
    return name?.hasSignatureIn(node) ? name : undefined;
  };
  /** Two definitions are one only if they were matched, or are each so short as to be quoted. */
  function mayPair({ before, after }: Both<Node>): boolean {
    if ((before.type === "comment") !== (after.type === "comment")) return false;
    const [old, now] = [before, after].map(definedBy);
    // A list's item that gains a key does not wrap what it was.
    if (before.type === "item" && after.type === "item") return true;
    if (!old || !now) return !holds(before, after) && !holds(after, before);
    if (definitions.matchOf(old)?.after === now) return true;
    return ![old, now].some((name) => definitions.matchOf(name)) &&
      !/\n/.test(before.text + after.text);
  }

  const identityOf = (node: Node) => definitions.matchOf(definedBy(node)) ?? "";
  const kinship = { mayPair, identityOf };

  function add(pairing: Pairing, depth: number, holders?: Holders): void {
    const { before, after, at, isMoved = false } = pairing;
    const [side, node] = after ? ["after", after] as const : ["before", before] as const;
    if (!node) return;
    const count = edits.length;
    const found = before && after
      ? compare({ before, after }, depth, { before, after, holders })
      : { differences: [pairing], pairs: [] };
    const isOnlyMoved = isMoved && found.differences.length === 0;
    if (found.differences.length > 0 || isOnlyMoved) {
      const edit = { file, side, node, before, after, ...found, holders, isMoved: isOnlyMoved };
      edits.splice(count, 0, edit);
    }
    // A definition that came from elsewhere is compared with what it was there.
    const match = after && !before ? definitions.matchOf(definedBy(after)) : undefined;
    if (!match || SIDES.some((own) => match[own].overloads.length > 1)) return;
    const former = match.before.tree.nodeAt(match.before.definition.signature.start).lineage
      .findLast((one) => definedBy(one) === match.before);
    if (former) add({ before: former, after, at }, depth, holders);
  }

  function compare(pair: Both<Node>, depth: number, holders?: Holders): Found {
    const { before, after } = pair;
    if (areAlike(before, after) || isFreeForm && isOnlyRespaced(pair)) return SAME;
    const at = both((side) => pair[side].start);
    const parts = both((side) => partsOf(pair[side]));
    // A node may have been wrapped, as by `export`, `await` or a decorator, or unwrapped.
    const [wrapped] = SIDES.flatMap((side) => {
      const { type } = pair[otherSide(side)];
      const inner = parts[side].find((part) => part.type === type && type !== pair[side].type);
      return inner && !inner.isLeaf ? { side, inner } : [];
    });
    const isAlike = wrapped || before.type === after.type || before.isItem;
    if (before.isLeaf || after.isLeaf || !isAlike || depth > DEEPEST) {
      return { differences: [{ ...pair, at }], pairs: [] };
    }

    const own = both((side) =>
      wrapped?.side === otherSide(side) ? [] : parts[side].filter((part) => part !== wrapped?.inner)
    );
    const results = align(own, at, kinship).map((one): Found => {
      const { before: old, after: now } = one;
      if (old && isUnit(old) || now && isUnit(now)) add(one, depth + 1, holders);
      else if (!old || !now || one.isMoved) return { differences: [one], pairs: [] };
      else return compare({ before: old, after: now }, depth + 1, holders);
      return SAME;
    });
    const unwrapped = wrapped && { ...pair, [wrapped.side]: wrapped.inner };
    if (unwrapped) results.push(compare(unwrapped, depth + 1, holders));
    const found = results.filter(({ differences }) => differences.length > 0);
    const inner = found.length === 1 ? found[0]?.pairs ?? [] : [];
    return { differences: found.flatMap((one) => one.differences), pairs: [pair, ...inner] };
  }

  if (file.causes.totals.read === 0) return [];
  const tops = both((side) => file.trees[side] ? partsOf(file.trees[side].root) : []);
  for (const one of align(tops, both(() => 0), kinship)) add(one, 0);
  const lone = edits.filter(({ before, after }) => !before || !after);
  for (const siblings of Map.groupBy(lone, ({ holders }) => holders).values()) {
    markWrapped(siblings);
  }
  return edits.filter((edit) => edit.isMoved || isToRead(edit));
}

/** These have no grammar to prove that a line is formatting, but their layout means nothing. */
const FREE_FORM = /\.(?:[ch](?:pp|xx)?|cc|hh)$/;
/** A token of C, after any space. A directive and a comment of one line run to that line's end. */
const TOKEN =
  /\s*(R"[^]*|(["'])(?:\\[^]|(?!\2)[^\\\n])*\2?|(?:#|\/\/)(?:\\\r?\n|.)*|\w+|([-+&|])\3|[^])/y;

/** `if (a)\n  f(b,c);` and `if (a) f(b, c);` are one statement. */
function isOnlyRespaced(pair: Both<Node>): boolean {
  const [old, now] = [pair.before.text, pair.after.text];
  let [inOld, inNow] = [0, 0];
  while (inOld < old.length && inNow < now.length) {
    TOKEN.lastIndex = inOld;
    const token = TOKEN.exec(old)?.[1];
    [inOld, TOKEN.lastIndex] = [TOKEN.lastIndex, inNow];
    if (token !== TOKEN.exec(now)?.[1]) return false;
    inNow = TOKEN.lastIndex;
  }
  return inOld === old.length && inNow === now.length;
}

/** A node's children without their layout. The signs that part two items go with those. */
function partsOf({ children, type }: Node, parts: Node[] = []): Node[] {
  for (const child of children) {
    if (child.isLayout || ONLY_GROUPS.test(child.type)) partsOf(child, parts);
    else if (type === "line" || child.type !== "sign" || !",;".includes(child.text)) {
      parts.push(child);
    }
  }
  return parts;
}

/** An item is not removed while a block that came holds it, nor added if one that went held it. */
function markWrapped(edits: readonly Edit[]): void {
  const sides = both((side) => edits.filter((edit) => edit.side === side));
  if (sides.before.length === 0 || sides.after.length === 0 || edits.length > MOST_WRAPPED) return;
  for (const edit of edits) {
    const [own, others] = [edit.node, sides[otherSide(edit.side)].map(({ node }) => node)];
    edit.isMoved = others.some((one) => gist(one) === gist(own) || holds(one, own));
    edit.isWrapper = others.some((one) => holds(own, one));
  }
}

const GISTS = new WeakMap<Node, string>();

function gist(node: Node): string {
  return remember(GISTS, node, () => node.text.replace(/\s+/g, ""));
}

/** Whether an item stands in a block, however it is indented there. */
function holds(block: Node, item: Node): boolean {
  return item.isItem && block.end - block.start > item.end - item.start &&
    block.text.includes(/.{0,60}/.exec(item.text)?.[0] ?? "", 1) &&
    block.items.some((one) => isUnit(one) && gist(one) === gist(item) || holds(one, item));
}

/** Git may show other lines as changed than an edit's own. Only a cause takes it from the reader. */
export function isToRead({ file, differences, before, after }: Edit): boolean {
  let isSpared = false;
  for (const one of differences.length > 0 ? differences : [{ before, after }]) {
    for (const side of SIDES) {
      const node = one[side];
      for (const line of node && node.tree === file.trees[side] ? node.tree.linesOf(node) : []) {
        if (file.causes.of(side, line) === "read") return true;
        isSpared ||= file.causes.of(side, line) !== undefined;
      }
    }
  }
  return !isSpared;
}

const IMPORT =
  /(?:import\b(?![.(])|from [\w.]+ import\b|(?:pub )?use [\w\\]|using [\w.]+;|# ?(?:include|import)\b|require(?:_relative)? ["']|(?:const|let|var) [^=]{1,500} = require\()/y;

export function isImport({ node }: Edit): boolean {
  return node.type !== "line" && !node.tree.path.endsWith("ml") &&
    node.lineage.some((one) => one.isItem && one.startsLike(IMPORT));
}
