/** Which of a file's few edits a label quotes. */
import { firstOfEach, heaviestFirst, parted, sumOf } from "../../base/collections.ts";
import { type Edit, isImport } from "../../change/edits.ts";
import type { Node } from "../../syntax/tree.ts";
import { isMinor, ownPlace } from "../places.ts";
import { DECIDES, MORE, newWords, phrase, type Run } from "./quotations.ts";

/** With more edits than this, to quote one would mislead. Those that are alike count once. */
const MOST_EDITS = { inOnePlace: 6, inSeveral: 4, alike: 50 };
/** A new variable is less the point than the statement that uses it. */
const DECLARES = /^(?:const|let|va[lr]|set) |^\$?[a-z]\w* :?= /;

/** One edit that is made several times, both of two, or the chief of a few in so many `places`. */
export function quoteChief(all: readonly Edit[], places: number, room: number): string {
  const { edits, hasOthers } = worthQuoting(all);
  const runs = runsOf(edits);
  if (runs.length > MOST_EDITS.alike) return "";
  const distinct = firstOfEach(runs, gistOf);
  const [first, second, third] = runs;
  const most = MOST_EDITS[places > 1 ? "inSeveral" : "inOnePlace"];
  if (!first || distinct.length > most) return "";
  if (second && !hasOthers) {
    const times = third ? `, ${runs.length} times` : ", twice";
    const phrases = new Set(distinct[1] ? [] : runs.map((run) => phrase(run, room - times.length)));
    const [alike] = phrases;
    if (alike && phrases.size === 1 && !alike.endsWith(MORE)) return alike + times;
    const pair = !third && bothOf(first, second, room);
    if (pair) return pair;
  }

  // To quote only what goes would hide what has come in its place.
  const filled = new Set(edits.filter(({ after }) => after).map(blockOf));
  const candidates = distinct.filter(([edit]) => edit.after || !filled.has(blockOf(edit)));
  const [chief = first, next] = heaviestFirst(candidates, weightOf);
  const hidesNews = !chief[0].after && all.some(({ after, isMoved }) => after && !isMoved);
  const more = second || hasOthers || hidesNews ? MORE : "";
  const text = placed(chief, room - more.length) ||
    (next?.[0].after ? placed(next, room - more.length) : "");
  return !text || text.endsWith(MORE) ? text : text + more;
}

/** Imports are quoted only where no code changed, and comments where no import did either. */
function worthQuoting(all: readonly Edit[]): { edits: Edit[]; hasOthers: boolean } {
  const [minor, major] = parted(all, isMinor);
  const { file } = all[0] ?? {};
  const { repeated = 0, comments = 0 } = file?.causes.totals ?? {};
  const hasMoves = minor.some((one) => one.isMoved && one.before && one.after && !isImport(one));
  if (major.length > 0) return { edits: major, hasOthers: hasMoves || repeated > 0 };
  const own = minor.filter(({ isMoved, after, node }) =>
    (after || !isMoved) && /\w/.test(node.text)
  );
  const [imports, rest] = parted(own, isImport);
  if (imports.length > 0) {
    return { edits: imports, hasOthers: rest.length + repeated + comments > 0 };
  }
  // One line of a paragraph is half a sentence. With a grammar, only directives are left to read.
  const isParagraph = !file?.hasGrammar && rest.length > (file?.blocks.length ?? 0);
  return { edits: isParagraph ? [] : rest, hasOthers: repeated + comments > 0 };
}

const isLone = ({ before, after }: Edit): boolean => !before || !after;
const blockOf = (edit: Edit): unknown => edit.file.blockAt(edit.side, edit.node.line) ?? edit;

function runsOf(edits: readonly Edit[]): Run[] {
  const runs: Run[] = [];
  for (const edit of edits) {
    const last = runs.at(-1)?.at(-1);
    const goesOn = last && isLone(last) && isLone(edit) && areNeighbours(last.node, edit.node);
    if (goesOn) runs.at(-1)?.push(edit);
    else runs.push([edit]);
  }
  return runs;
}

function areNeighbours(last: Node, { parent, tree, start }: Node): boolean {
  return last.parent === parent && !/\w/.test(tree.codeIn({ start: last.end, end: start }));
}

/** The same for two runs that take out and put in the same words. */
function gistOf(run: Run): string {
  return run.flatMap(({ differences, node }) =>
    differences.map(({ before, after }) => `${before?.text}\0${after?.text}`).join() || node.text
  ).join();
}

/** A large edit says more than a small one, and a changed statement more than a removed one. */
function weightOf(run: Run): number {
  const [{ before, after }] = run;
  const decides = run.some(({ node }) => DECIDES.test(node.code));
  const size = sumOf(run, (one) => newWords(one)[one.side].size);
  const isHelper = !before && run.every(({ node }) => DECLARES.test(node.code));
  const worth = (isHelper ? 1 : !after ? 2 : before ? 4 : 3) * (decides ? 4 : 1);
  return size === 0 ? worth / 4 : Math.min(12, size + 2) * worth;
}

/** A run after its place, unless that would cut the quotation, or leave only a word of it. */
function placed(run: Run, room: number): string {
  const alone = phrase(run, room);
  const place = alone && ownPlace(run[0], alone);
  const beside = place && phrase(run, room - `in ${place}: `.length);
  const isAsClear = beside === alone || /^[^…]+[ .(][^…]+ → [^…]+$/.test(beside);
  const needsKey = beside && place !== ownPlace(run[0]);
  return beside && isAsClear || needsKey ? `in ${place}: ${beside}` : alone;
}

/** Of two quotations, only their bodies may be left out, and another place must be named. */
function bothOf(first: Run, second: Run, room: number): string {
  const isBeside = ownPlace(first[0]) === ownPlace(second[0]);
  const last = isBeside ? phrase(second, room / 2) : placed(second, room / 2);
  const lead = (isBeside ? last : last.startsWith("in ")) && placed(first, room - last.length - 2);
  const text = `${lead}; ${last}`;
  const isClear = !/(?<![{:] )…|now `|and more/.test(text);
  return lead && isClear && !lead.endsWith(last) ? text : "";
}
