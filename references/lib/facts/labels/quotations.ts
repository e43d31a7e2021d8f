/** How a label quotes one edit. Each function gives nothing where no clear quotation fits. */
import type { Both } from "../../base/collections.ts";
import { both, heaviestFirst, otherSide, sharedEnds, SIDES } from "../../base/collections.ts";
import { oneLine, WORDS } from "../../base/text.ts";
import type { Edit } from "../../change/read_change.ts";
import { HIDDEN } from "../../secrets/redact.ts";
import type { Node, Span, Tree } from "../../syntax/tree.ts";
import { phraseStep, quote, quoted, shown, type Step, stepOf } from "../quotes.ts";

/** Items that come or go side by side count as one edit. */
export type Run = [Edit, ...Edit[]];

/** The rest is not counted, since no two readers count edits alike. */
export const MORE = ", and more";
/** An edit to one of these is more often the point than the edits round it. */
export const DECIDES = /^(?:if|unless|while|guard|return|throw|raise)\b/;

const MOST_GAPS = { inAnItem: 3, inAStep: 4, inOneSide: 2 };
/** What a verb, the backticks and an arrow take. */
const SIGNS = 10;
/** Hidden words in a row, half of a directive or a token, a lone attribute, or only a sign's edit. */
const PUZZLING = /\*\*\* \*|#endif|\w…[\w,"']|\\…|…\(…|…\w+>|=>`|^\w+ `[@[].*…`|^`[^*]*` changes/;
const BETWEEN_WORDS = /(?<= |\w\/)|(?=[)\]}])/;
const NAMES_A_SECRET = /pass|pw|secret|token|key|cred|auth|login|:\/\/\S*@/i;

export function phrase(run: Run, room: number): string {
  const [{ file, side, node, before, after, isMoved, differences: [first] }] = run;
  if (isMoved) return file.hasGrammar ? phraseWhole(run, room) : "";
  const block = file.blockAt(side, node.line);
  // A template's line that was wrapped anew has no one fellow.
  const [old, now] = SIDES.map((side) => block?.[side].lines.length);
  const isWrappedAnew = node.type === "line" && old && now && old !== now;
  if (isWrappedAnew && !/\.(?:md|rst)/.test(file.path)) return "";
  // What stands in a line that the other side has too may only have been rearranged, or have grown.
  const others = file.changedCode(otherSide(side)).split("\n").map((line) => line.trim());
  const own = node.tree.textOf((first?.[side] ?? node).line).trim();
  if (before && after) {
    const isRearranged = first?.after && others.includes(own);
    return isRearranged ? "" : phraseChanged({ ...run[0], before, after }, room);
  }
  const words = new Set(own.match(WORDS));
  const isOld = others.map((line) => new Set(line.match(WORDS))).some((old) =>
    words.size > 0 && words.isSubsetOf(old) || old.size > 4 && old.isSubsetOf(words)
  );
  return block && !isOld ? phraseWhole(run, room) : "";
}

function phraseWhole(run: Run, room: number): string {
  const [{ file, side, node, after, isMoved }, second] = run;
  const [nodes, isWrapper] = [run.map((one) => one.node), run.some((one) => one.isWrapper)];
  const [comes, goes] = isWrapper && !second ? ["wraps in", "unwraps"] : ["adds", "removes"];
  const verb = isMoved ? "moves" : after ? comes : goes;
  // A focus on a wrapper's head and its news leaves out the old statements that it holds.
  const isNews = ({ text }: Node) =>
    !text.includes("\n") && !file.texts[otherSide(side)]?.includes(text);
  const focus = isWrapper ? [node.start, (node.items.find(isNews) ?? node).start] : [];
  // Lines of an unknown language may mean something else once they are joined.
  const mayJoin = !second || run.length < 10 && (node.type !== "line" || file.kind === "docs");
  const all = mayJoin ? quote(nodes, room - SIGNS, focus) : "";
  const whole = clear(`${verb} ${quoted(all)}`, room, second ? 0 : MOST_GAPS.inAnItem);
  // The old statements may be in an `else` that was cut.
  if (whole || !second) return isWrapper && all.endsWith("} …") ? "" : whole;
  // The longest condition, or else the first item that is more than a heading.
  const weigh = ({ code }: Node) =>
    DECIDES.test(code) ? 25 + code.length : Math.min(25, code.length);
  const lead = quote(heaviestFirst(nodes, weigh).slice(0, 1), room - SIGNS - MORE.length);
  return clear(`${verb} ${quoted(lead)}${MORE}`, room, MOST_GAPS.inAnItem);
}

/** Both sides, or both round what differs, or else only the new side. */
function phraseChanged(edit: Edit & Both<Node>, room: number): string {
  const [step, news] = [stepOf(edit, room - SIGNS), newWords(edit)];
  const gaps = isFaithful(step, news) ? MOST_GAPS.inAStep : 0;
  const sides = clear(phraseStep(step), room, gaps) || phraseExcerpts(edit, room);
  if (sides) return sides;
  const { to } = stepOf(edit, room - SIGNS, ["after"]);
  const isTold = news.after.size > 0 && shareShown(news.after, to) > 0.5 &&
    !edit.differences.some(({ after }) => after?.type === "string" && after.text.includes("\n"));
  return clear(`now ${quoted(to)}`, room, isTold ? MOST_GAPS.inOneSide : 0);
}

/** A phrase, if it fits, has few gaps, and quotes more than signs and what only looks like a secret. */
function clear(text: string, room: number, gaps: number): string {
  const fits = text.length <= room && text.split("…").length <= gaps + 1;
  const isPuzzling = PUZZLING.test(text) || text.includes(HIDDEN) && !NAMES_A_SECRET.test(text);
  return fits && !isPuzzling && /`.*(?:[\p{L}\d]|[{[](?! ?…)).*`/u.test(text) ? text : "";
}

/** The words that each side has in an edit's differences, and the other has not. */
export function newWords({ differences }: Edit): Both<Set<string>> {
  const textOf = (node?: Node): string => (node?.type === "comment" ? node.text : node?.code) ?? "";
  const words = both((own) => differences.flatMap((one) => textOf(one[own]).match(WORDS) ?? []));
  return both((side) => new Set(words[side]).difference(new Set(words[otherSide(side)])));
}

/** A quotation that hides what differs misleads. */
function shareShown(words: ReadonlySet<string>, text: string): number {
  return words.size === 0 ? 1 : words.intersection(new Set(text.match(WORDS))).size / words.size;
}

/** Two sides must show what differs and no more: `f(a, b, …)` → `f(x, a, …)` reads as if `b` went. */
function isFaithful({ from, to }: Step, news: Both<Set<string>>): boolean {
  const [old, now] = [new Set(from.match(WORDS)), new Set(to.match(WORDS))];
  return from !== to && !/\w…/.test(from + to) &&
    shareShown(news.after, to) === 1 && shareShown(news.before, from) > 0 &&
    old.difference(now).isSubsetOf(news.before) && now.difference(old).isSubsetOf(news.after);
}

/** The words that differ and a few round them, with both sides cut at the same places. */
export function phraseExcerpts(pair: Both<Span & { tree: Tree }>, room: number): string {
  const words = both((side) => oneLine(shown(pair[side].tree, pair[side])).split(BETWEEN_WORDS));
  const ends = sharedEnds(words);
  return [3, 2, 1].map((around) => {
    const [head, tail] = [Math.max(0, ends.head - around), Math.max(0, ends.tail - around)];
    const { before, after } = both((side) => words[side].slice(head, -tail || undefined).join(""));
    const cut = (text: string) => quoted(`${head ? "… " : ""}${text.trim()}${tail ? " …" : ""}`);
    const text = before === after ? "" : `${cut(before)} → ${cut(after)}`;
    return clear(text, room, MOST_GAPS.inAStep) && [before, after].every(isBalanced) ? text : "";
  }).find(Boolean) ?? "";
}

function isBalanced(text: string): boolean {
  const inner = text.replace(/[([{][^()[\]{}]*[)\]}]/g, "");
  return inner === text ? !/[()[\]{}]/.test(text) : isBalanced(inner);
}
