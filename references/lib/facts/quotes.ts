/** A quotation is a whole node, on one line. To shorten it, `…` stands for whole subtrees. */
import { type Both, both, remember, type SideName, SIDES } from "../base/collections.ts";
import { named } from "../base/text.ts";
import type { Edit } from "../change/edits.ts";
import { NOTHING, type Redacted, secretsIn, withHidden } from "../secrets/redact.ts";
import type { Node, Span, Tree } from "../syntax/tree.ts";

/** What stood somewhere, and what stands there now. Either may be empty. */
export interface Step {
  readonly from: Redacted;
  readonly to: Redacted;
}

/** In characters, for one side in a line of the list. */
export const ROOM = 80;

/** How much of the text round what matters is kept, in characters. Each is tried in turn. */
const REACHES = [400, 90, 70, 55, 42, 32, 24, 18, 12, 3];
/** A node this short is shown whole, or not at all. */
const SHORT = 20;
/** So far beyond what is kept, a node still shows its own words and signs: `a = b.filter(…)`. */
const FRAME = 80;
/** A node with more children than this is a run of tokens, as a statement of SQL is. */
const MOST_IN_A_FRAME = 12;
const SHORTEST_GAP = 3;
const GAP = "\0";
/** A string or a comment is cut between words, and keeps the signs that open and close it. */
const PIECE =
  /^\w{0,2}["'`]+|^\/[/*]+|["'`]+$|\*\/$|\$?\{\{[^{}]{0,200}\}\}|(?!(?<=\n\s{0,20})\*)(?:[^\s/"'`._]{1,30}|\S)/gu;
/** Brackets, a type and a block say little without what they belong to. */
const DEPENDENT = /[([{:]|do\b/y;

/** A face has no two spaces in a row, and so a short string shows its own by a sign. */
const SPACES_IN_A_STRING = /(?<=^["'].*) {2,}/g;

const SECRETS = new WeakMap<Tree, readonly Span[]>();

/** Some of a file's text. Its secrets are found in the whole, since half of one looks like none. */
export function shown(tree: Tree, { start, end }: Span): Redacted {
  const secrets = remember(SECRETS, tree, () => secretsIn(tree.text, tree.path))
    .filter((secret) => secret.start < end && secret.end > start)
    .map((secret) => ({ start: Math.max(0, secret.start - start), end: secret.end - start }));
  return withHidden(tree.text.slice(start, end), secrets) as Redacted;
}

/** Some nodes that stand together, in as much as fits. What is near `focus` is kept longest. */
export function quote(nodes: Node | readonly Node[], room = ROOM, focus: number[] = []): Redacted {
  let text = NOTHING;
  for (const reach of REACHES.filter((one) => mayFit([nodes].flat(), room) || one < room)) {
    if ((text = written([nodes].flat(), reach, focus)).length <= room) break;
  }
  return text;
}

/**
 * An edit's two sides: the largest nodes that fit whole, or else the smallest, shortened alike.
 *
 * @param sides Those that must fit the room.
 */
export function stepOf(
  edit: Pick<Edit, "before" | "after" | "differences" | "pairs">,
  room: number,
  sides: readonly SideName[] = SIDES,
): Step {
  const { before, after, differences } = edit;
  if (!before || !after || differences.length === 0) {
    const whole = (node?: Node): Redacted => node ? quote(node, room) : NOTHING;
    return { from: whole(before), to: whole(after) };
  }
  const inner = edit.pairs.slice(1)
    .filter(({ after }) => !after.startsLike(DEPENDENT) && after.type !== "argument_list");
  const pairs = [{ before, after }, ...inner];
  const focus = focusOf(edit.pairs.at(-1) ?? { before, after }, differences);
  const [widest = 0, ...nearer] = REACHES.slice(0, after.type === "line" ? -1 : undefined);
  const smallest = inner.at(-1) ?? { before, after };
  const tries = [
    ...pairs.filter((pair) => mayFit([pair.after], room)).map((pair) => ({ pair, reach: widest })),
    ...nearer.map((reach) => ({ pair: smallest, reach })),
  ];
  let step = { from: NOTHING, to: NOTHING };
  for (const { pair, reach } of tries) {
    const texts = both((side) =>
      written([pair[side]], reach, focus[side].slice(0, reach < SHORT ? 1 : undefined))
    );
    step = { from: texts.before, to: texts.after };
    if (sides.reduce((sum, side) => sum + texts[side].length, 0) <= room) break;
  }
  return step;
}

/** Only white space, comments and a body can make a text so much shorter. */
function mayFit(nodes: readonly Node[], room: number): boolean {
  return (nodes.at(-1)?.end ?? 0) - (nodes[0]?.start ?? 0) < 6 * room;
}

/** Where two nodes first differ but for white space, and where the next differences start. */
function focusOf({ before, after }: Both<Node>, differences: Edit["differences"]): Both<number[]> {
  const [old, now] = [before.tree.text, after.tree.text];
  const first = { before: before.start, after: after.start };
  while (first.before < before.end && first.after < after.end) {
    if (/\s/.test(old.charAt(first.before))) first.before++;
    else if (/\s/.test(now.charAt(first.after))) first.after++;
    else if (old[first.before] !== now[first.after]) break;
    else [first.before, first.after] = [first.before + 1, first.after + 1];
  }
  first.after += Math.max(0, now.slice(first.after, after.end).search(/\S/));
  first.before += Math.max(0, old.slice(first.before, before.end).search(/\S/));
  const isSpacing = first.before >= before.end && first.after >= after.end;
  if (isSpacing) return both((side) => differences.slice(0, 1).map(({ at }) => at[side]));
  const later = differences.filter(({ at }) => at.before > first.before && at.after > first.after);
  return both((side) => [first[side], ...later.slice(0, 2).map(({ at }) => at[side])]);
}

/** `a` → `b`, or what is added or removed. Of a secret, only that it changes. */
export function phraseStep({ from, to }: Step): string {
  if (!from || !to) return `${to ? "adds" : "removes"} ${quoted(to || from)}`;
  return from === to ? `${quoted(to)} changes` : `${quoted(from)} → ${quoted(to)}`;
}

/** A quotation has been shortened already, and is never cut again. */
export function quoted(text: string): string {
  return named(text, Infinity);
}

interface Piece extends Span {
  readonly isGap?: boolean;
  readonly startsItem?: boolean;
  readonly endsItem?: boolean;
}

function written(nodes: readonly Node[], reach: number, focus: readonly number[]): Redacted {
  const [first] = nodes;
  if (!first) return NOTHING;
  const { tree, line: firstLine } = first;
  const outer = new Set(nodes);
  // A statement is known by its start, and a sentence only by the words round what differs.
  const isProse = first.type === "comment" || first.type === "line" && !/^[<{]/.test(first.text);
  const head = focus.length === 0 ? reach : isProse ? 0 : reach / 2;
  const windows = [
    ...head ? [widened(tree, first.start, first.start + head)] : [],
    ...focus.map((at) => widened(tree, Math.max(0, at - reach / (head ? 3 : 1.5)), at + reach)),
  ];
  const isNear = ({ start, end }: Span, margin = 0) =>
    windows.some((one) => one.start - margin < end && start < one.end + margin);
  const hasFocus = ({ start, end }: Span) => focus.some((at) => start <= at && at < end);
  const [pieces, starts, ends] = [[] as Piece[], new Set<number>(), new Set<number>()];

  function add({ start, end }: Span, isGap: boolean): void {
    const [last, endsItem] = [pieces.at(-1), ends.has(end)];
    if (isGap && last?.isGap) pieces[pieces.length - 1] = { ...last, end, endsItem };
    else if (start < end) {
      pieces.push({ start, end, isGap, startsItem: starts.has(start), endsItem });
    }
  }

  /** @param isListed Whether the node stands in a list or a sentence, and so is no part of a frame. */
  function visit(node: Node, isWhole: boolean, isListed = false): void {
    const isInner = !outer.has(node);
    if (node.type === "comment" && isInner) return;
    if (node.isItem && node.type !== "JSXAttribute") {
      starts.add(node.start);
      ends.add(node.end);
    }
    const sign = node.type === "sign" ? node.text : "";
    const isAtAnEnd = node.end === node.parent?.end || node.start === node.parent?.start;
    const isEdge = /^[()[\]{},]$/.test(sign) || /^[`>]$/.test(sign) && isAtAnEnd;
    const isFrame = !isListed && !node.isItem && isNear(node, FRAME) &&
      (node.isLeaf ? node.type !== "string" : node.startsLike(/[([{]/y));
    // What a changed statement holds on further lines is shared, or is an edit of its own.
    const isBody = focus.length > 0 && isInner && node.isItem && !hasFocus(node) &&
      node.line > firstLine && node.type !== "element";
    if (!isWhole && !isEdge && !isFrame && (isBody || !isNear(node))) return add(node, true);
    const isDifference = isInner && focus.includes(node.start);
    isWhole ||= node.end - node.start <= (isDifference ? 2 : 1) * SHORT && !/\n/.test(node.text);
    let depth = Number(node.type === "line" || node.children.length > MOST_IN_A_FRAME);
    for (const child of node.children) {
      visit(child, isWhole, depth > 0);
      if (child.type === "sign") {
        depth += +/^[([{]$/.test(child.text) - +/^[)\]}]$/.test(child.text);
      }
    }
    if (!node.isLeaf) return;
    const isToken = sign || node.type === "word" && node.end - node.start < ROOM;
    if (isWhole || isToken) return add(node, false);
    for (const { 0: text, index } of node.text.matchAll(PIECE)) {
      const piece = { start: node.start + index, end: node.start + index + text.length };
      const closes = piece.end === node.end && /["'`/]$/.test(text);
      add(piece, !isNear(piece) && !closes && (index > 0 || text.endsWith("}}")));
    }
  }

  for (const node of nodes) visit(node, false);
  const texts = pieces.map((piece, at) =>
    spaceBetween(tree, pieces[at - 1], piece) +
    (piece.isGap && piece.end - piece.start > SHORTEST_GAP ? GAP : shown(tree, piece))
      .replace(SPACES_IN_A_STRING, (run) => "␣".repeat(run.length))
  );
  return texts.join("").replace(/\0(?:(?:[\s;,.+]|&&|\|\|)*\0)+;?/g, GAP)
    .replace(/,?\n(?=[)\]])|(?<=[([])\n/g, "")
    .replace(/,\n(?=\})|\s+/g, " ").replace(/(?:\*\*\*){2,}/g, "***").replace(/(?<=.) ?[,;]$/, "")
    .replaceAll(GAP, "…").trim() as Redacted;
}

/** Words and signs that touch stay together, so that `!a.b` is never `b`. */
function widened({ text }: Tree, start: number, end: number): Span {
  const [before = ""] = /[\w.!$@>`-]*$/.exec(text.slice(Math.max(0, start - SHORT), start)) ?? [];
  const [after = ""] = /^[\w.!$@>`-]*/.exec(text.slice(end, end + SHORT)) ?? [];
  return { start: start - before.length, end: end + after.length };
}

/** A line break that ends a statement becomes a semicolon, so that two are never glued. */
function spaceBetween({ text }: Tree, last: Piece | undefined, next: Piece): string {
  const space = last ? text.slice(last.end, next.start) : "";
  // Ruby's grammar starts a body at the line break before it.
  if (next.isGap && text[next.start] === "\n") return " ";
  if (!last || !space.includes("\n")) return space && " ";
  const isChained = /^(?:\??\.|->)/.test(text.slice(next.start, next.end));
  if (isChained && !next.isGap && !next.startsItem) return "";
  const sign = last.isGap ? "" : text.charAt(last.end - 1);
  const isOpen = /[{[(,:;>|]/.test(sign) || sign === ")" && !last.endsItem;
  return next.startsItem && !isOpen ? "; " : "\n";
}
