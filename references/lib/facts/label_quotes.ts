/** A label's quotations. Each function gives nothing where no clear one fits. */
import { both, heaviestFirst, otherSide, type SideName, SIDES } from "../base/collections.ts";
import { WORDS } from "../base/text.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import type { Edit } from "../change/edits.ts";
import { NOTHING } from "../secrets/redact.ts";
import type { Node } from "../syntax/tree.ts";
import { ownPlace } from "./places.ts";
import { phraseStep, quote, quoted, type Step, stepOf } from "./quotes.ts";

/** Items that come or go side by side count as one edit. */
type Run = [Edit, ...Edit[]];

/** With more edits than this, to quote one would mislead. Lines of text are paired by guess. */
const MOST_EDITS = { inOnePlace: 6, inSeveral: 3, ofLines: 2 };
const MOST_GAPS = { inAnItem: 3, inAStep: 4, inOneSide: 2 };
/** The rest is not counted, since no two readers count edits alike. */
export const MORE = ", and more";
/** What a verb, the backticks and an arrow take. */
const SIGNS = 10;
/** An edit to one of these is more often the point than the edits round it. */
const DECIDES = /^(?:if|unless|while|guard|return|throw|raise)\b/;

/** One edit that is made several times, both of two, or the chief of a few. */
export function quotesOf(edits: readonly Edit[], places: number, room: number): string {
  const runs = runsOf(edits);
  const [first, second, third] = runs;
  if (!first || runs.length > MOST_EDITS.inOnePlace) return "";
  const times = third ? `, ${runs.length} times` : ", twice";
  const alike = second && phrase(first, room - times.length);
  const isAlike = (run: Run): boolean => phrase(run, room - times.length) === alike;
  if (alike && runs.slice(1).every(isAlike)) return alike + times;

  const inCode = places > 1 ? "inSeveral" : "inOnePlace";
  const spread = first[0].node.type === "line" ? "ofLines" : inCode;
  if (runs.length > MOST_EDITS[spread]) return "";
  const more = second ? MORE : "";
  const chief = placed(heaviestFirst(runs, weightOf)[0] ?? first, room - more.length);
  const told = chief && (chief.endsWith(MORE) ? chief : chief + more);
  return second && !third && bothOf(first, second, room) || told;
}

/** A space is no edit, and yet `rm -r "$DIR" /cache` is not `rm -r "$DIR"/cache`. */
export function quoteRespaced({ blocks, trees }: ChangedFile, room: number): string {
  const [block, other] = blocks;
  const { before: from, after: to } = both((side) => {
    const [tree, { start = 0, lines = [] } = {}] = [trees[side], block?.[side]];
    const item = tree?.itemAt(tree.spanOf(start).start + (lines[0]?.search(/\S/) ?? 0));
    return item?.parent && lines.length === 1 && !other ? quote(item, room / 2) : NOTHING;
  });
  return from && to && from !== to ? clear(phraseStep({ from, to }), room, 2) : "";
}

/** Of two quotations, only their bodies may be left out, and another place must be named. */
function bothOf(first: Run, second: Run, room: number): string {
  const isBeside = ownPlace(first[0]) === ownPlace(second[0]);
  const last = isBeside ? phrase(second, room / 2) : placed(second, room / 2);
  const lead = (isBeside ? last : last.startsWith("in ")) && placed(first, room - last.length - 2);
  const text = `${lead}; ${last}`;
  return lead && !/(?<![{:] )…|(?:now|inserts|deletes) `|more;/.test(text) ? text : "";
}

function runsOf(edits: readonly Edit[]): Run[] {
  const runs: Run[] = [];
  const isLone = ({ before, after }: Edit): boolean => !before || !after;
  for (const edit of edits) {
    const last = runs.at(-1)?.at(-1);
    const goesOn = last && isLone(last) && isLone(edit) && areNeighbours([last.node, edit.node]);
    if (goesOn) runs.at(-1)?.push(edit);
    else runs.push([edit]);
  }
  return runs;
}

/** A large edit says more than a small one, and a changed statement more than a removed one. */
function weightOf(run: Run): number {
  const [{ before, after, node }] = run;
  const size = run.reduce((sum, one) => sum + newWords(one, one.side).size, 0);
  const worth = (!after ? 2 : before ? 4 : 3) * (DECIDES.test(node.code) ? 4 : 1);
  return size === 0 && !DECIDES.test(node.code) ? 0 : Math.min(12, size + 2) * worth;
}

/** A run after its place, unless that would cut the quotation. */
function placed(run: Run, room: number): string {
  const [lead, alone] = [`in ${ownPlace(run[0])}: `, phrase(run, room)];
  const beside = ownPlace(run[0]) && phrase(run, room - lead.length);
  return beside && (beside === alone || /^[^…]+→[^…]+$/.test(beside)) ? lead + beside : alone;
}

function phrase(run: Run, room: number): string {
  const [{ file, side, node, before, after, isMoved }] = run;
  // A template's line that was wrapped anew has no one fellow.
  const block = node.type === "line" && file.kind !== "docs" && file.blockAt(side, node.line);
  const [old, now] = SIDES.map((side) => block ? block[side].lines.length : 0);
  if (old && now && old !== now) return "";
  if (before && after && !isMoved) return phraseChanged(run[0], room);
  // What starts with a line that the other side has too may only have been rearranged.
  const head = node.tree.textOf(node.line).trim();
  const others = file.blocks.flatMap((one) => one[otherSide(side)].lines);
  const isOld = !file.causes.of(side, node.line) || others.some((line) => line.trim() === head);
  return isOld && !isMoved ? "" : phraseWhole(run, room);
}

function phraseWhole(run: Run, room: number): string {
  const [{ node, after, isMoved }, second] = run;
  const [nodes, isWrapper] = [run.map((one) => one.node), run.some((one) => one.isWrapper)];
  const [comes, goes] = isWrapper && !second ? ["wraps in", "unwraps"] : ["adds", "removes"];
  const verb = isMoved ? "moves" : after ? comes : goes;
  // A focus on a wrapper's head leaves out the old statements that it holds.
  const all = run.length < 10 ? quote(nodes, room - SIGNS, isWrapper ? [node.start] : []) : "";
  const whole = clear(`${verb} ${quoted(all)}`, room, second ? 0 : MOST_GAPS.inAnItem);
  // The old statements may be in an `else` that was cut.
  if (whole || !second) return isWrapper && all.endsWith("} …") ? "" : whole;
  const chief = nodes.find(({ code }) => DECIDES.test(code)) ?? node;
  const lead = quote(chief, room - SIGNS - MORE.length);
  return clear(`${verb} ${quoted(lead)}${MORE}`, room, MOST_GAPS.inAnItem);
}

/** Both sides; or with no room for those, the parts that came or went; or else the new side. */
function phraseChanged(edit: Edit, room: number): string {
  // Pieces from all over a long comment make no sense side by side.
  const isProse = edit.node.type === "comment" || edit.node.startsLike(/r?"""/y);
  if (isProse && /\n./.test(edit.node.text)) return "";
  // Where two sides are cut at unlike places, shorter ones may be cut alike.
  for (const share of [1, 0.7]) {
    const step = stepOf(edit, share * room - SIGNS);
    const isShown = step.from !== step.to && shareShown(edit, "after", step.to) === 1 &&
      shareShown(edit, "before", step.from) > 0;
    const sides = clear(phraseStep(step), room, isShown ? MOST_GAPS.inAStep : 0);
    if (!sides || share < 1 && step.from.split("…").length !== step.to.split("…").length) break;
    if (!seemsToReplace(edit, step)) return sides;
  }

  const side = SIDES.find((own) => edit.differences.every((one) => !one[otherSide(own)]));
  const parts = edit.differences.flatMap((one) => side && one[side] || []);
  const span = { start: parts[0]?.start ?? 0, end: parts.at(-1)?.end ?? 0 };
  // Brackets say little alone, and one more call in a chain may be found from them on: `(a).b`.
  const together = areNeighbours(parts) && parts[0]?.text[0] !== "(" &&
    parts[0]?.parent?.childrenIn(span).filter(({ type }) => type !== "comment");
  const text = together ? quote(together, room - SIGNS) : stepOf(edit, room - SIGNS, ["after"]).to;
  const verb = !together ? "now" : side === "after" ? "inserts" : "deletes";
  const isTold = together ||
    newWords(edit, "after").size > 0 && shareShown(edit, "after", text) > 0.5;
  return isTold && clear(`${verb} ${quoted(text)}`, room, MOST_GAPS.inOneSide) || "";
}

/** A phrase, if it fits, has few gaps, and quotes more than signs. */
function clear(text: string, room: number, gaps: number): string {
  const fits = text.length <= room && text.split("…").length <= gaps + 1;
  return fits && /`.*(?:[\p{L}\d]|[{[](?! ?…)).*`/u.test(text) ? text : "";
}

/** The words that one side of an edit has in its differences, and the other has not. */
function newWords({ differences }: Edit, side: SideName): Set<string> {
  const textOf = (node?: Node): string => (node?.type === "comment" ? node.text : node?.code) ?? "";
  const words = both((own) => differences.flatMap((one) => textOf(one[own]).match(WORDS) ?? []));
  return new Set(words[side]).difference(new Set(words[otherSide(side)]));
}

/** A quotation that hides what differs misleads. */
function shareShown(edit: Edit, side: SideName, text: string): number {
  const words = newWords(edit, side);
  return words.size === 0 ? 1 : words.intersection(new Set(text.match(WORDS))).size / words.size;
}

/** `f(a, b, …)` → `f(x, a, …)` reads as if `b` had gone. A body that is left out misleads nobody. */
function seemsToReplace(edit: Edit, { from, to }: Step): boolean {
  const shown = { before: new Set(from.match(WORDS)), after: new Set(to.match(WORDS)) };
  const own = both((side) => shown[side].difference(shown[otherSide(side)]));
  return SIDES.every((side) => own[side].size > 0) && /(?<!\{ )…/.test(from + to) &&
    SIDES.some((side) => own[side].isDisjointFrom(newWords(edit, side)));
}

function areNeighbours(nodes: readonly Node[]): boolean {
  return nodes.every(({ parent, tree, start }, at) => {
    const last = nodes[at - 1];
    return !last ||
      last.parent === parent && !/\w/.test(tree.codeIn({ start: last.end, end: start }));
  });
}
