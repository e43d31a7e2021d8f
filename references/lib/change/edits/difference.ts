/** What two lines do not share. A token, be it a string, a number or a version, is never split. */
import type { Dialect } from "../../base/paths.ts";
import { type Both, both } from "../../base/sides.ts";
import type { Redacted } from "../../secrets/redact.ts";

const r = String.raw;
const WORD = r`v?\d+(?:\.\d+)+[\w.+-]*(?<![.-])|[\p{L}\p{N}_$]+|\*\*\*`;
const STRING = r`[a-z]{0,2}(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'(?!\w)|\x60[^\x60]*\x60)`;
const OPERATOR = r`[=!<>]==?|[-=]>|::|&&|\|\||\?[?.]|\.\.\.?|[-+*/?|:]=`;
const TOKEN = {
  code: new RegExp(r`${STRING}|${WORD}|${OPERATOR}|\S`, "gu"),
  // Here a hyphen is part of a name.
  data: new RegExp(r`${STRING}|-*(?:${WORD})(?:-(?:${WORD}))*|${OPERATOR}|\S`, "gu"),
  prose: new RegExp(r`(?:${WORD})(?:['’,-](?:${WORD}))*|\S`, "gu"),
};

/** A line in tokens. Only white space stands between them. */
export interface Tokens {
  readonly line: Redacted;
  readonly words: readonly Redacted[];
}

export interface Step {
  readonly from: Redacted;
  readonly to: Redacted;
}

export interface Difference {
  readonly tokens: Both<Tokens>;
  /** How many tokens the two share at their starts, and at their ends. */
  readonly head: number;
  readonly tail: number;
}

export function tokensOf(line: Redacted, dialect: Dialect): Tokens {
  // The array that `match` gives has room for more, and a large change keeps 400,000 of these.
  return { line, words: line.match(TOKEN[dialect])?.slice() ?? [] };
}

export function differenceOf(tokens: Both<Tokens>): Difference {
  const [old, now] = [tokens.before.words, tokens.after.words];
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { tokens, head, tail };
}

export function textOf({ line, words }: Tokens, start: number, end = words.length): Redacted {
  const endOf = (count: number): number =>
    words.slice(0, count).reduce((at, word) => line.indexOf(word, at) + word.length, 0);
  return line.slice(endOf(start), endOf(end)).trim();
}

/** On each side, the tokens between what is shared. */
export function differing({ tokens, head, tail }: Difference): Both<readonly Redacted[]> {
  return both((side) => tokens[side].words.slice(head, tokens[side].words.length - tail));
}

/** Only what differs. */
export function bareStep({ tokens, head, tail }: Difference): Step {
  const { before, after } = both((side) =>
    textOf(tokens[side], head, tokens[side].words.length - tail)
  );
  return { from: before, to: after };
}

/** Whether a text has more than signs. */
export function hasWord(text = ""): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** Whether a token joins a key to its value. */
export function isBinder(word: string): boolean {
  return /^(?:[:?]?=|:|=>)$/.test(word);
}

/** A bracket's fellow is taken in if it is within so many tokens. */
const REACH = 8;
/** In characters. */
const SHORT = 8;

/** The most that is at most so long on each side: the line, the call, or else what differs. */
export function quotedStep(difference: Difference, longest: number): Step {
  const own = senseOf(difference);
  const { words } = difference.tokens.after;
  const calls = bracketsIn(words)
    .filter(([open, close]) => open < own.start && close >= own.end)
    .map(([open, close]) => ({ start: calleeOf(words, open), end: close + 1 }));
  return [{ start: 0, end: words.length }, ...calls.slice(0, 1)]
    .map((span) => stepOver(difference, span))
    .find(({ from, to }) => Math.max(from.length, to.length) <= longest) ??
    stepOver(difference, own);
}

/** What differs, from the key or callee that gives it its sense to the bracket that closes it. */
export function trimmedStep(difference: Difference): Step {
  return stepOver(difference, senseOf(difference));
}

/** In the tokens of the new side. */
interface Span {
  readonly start: number;
  readonly end: number;
}

function senseOf(difference: Difference): Span {
  const { tokens: { after: { words } }, head, tail } = difference;
  const { from, to } = bareStep(difference);
  // The argument before says nothing of this one.
  const startsArgument = words[head - 1] === "," && Math.max(from.length, to.length) > SHORT;
  // A number says less than the name that it is compared with.
  const name = words.slice(0, head).findLastIndex((word) => /\p{L}/u.test(word));
  const last = head - name <= REACH ? name : words.slice(0, head).findLastIndex(hasWord);
  let start = startsArgument ? head : Math.max(0, last);
  let end = words.length - tail;
  // A sign means little without what it stands before.
  if (!(hasWord(from) && hasWord(to)) && !/^[,;)\]}]/.test(words[end] ?? "")) {
    end += 1 + words.slice(end).findIndex(hasWord);
  }
  if (words[end] === "(" && words[end + 1] === ")") end += 2;

  for (const [open, close] of bracketsIn(words)) {
    if (open < start && close >= start && close < end && start - open <= REACH) {
      start = calleeOf(words, open);
    }
    if (close >= end && open >= start && open < end && close - end < REACH) end = close + 1;
  }
  const isMember = words[start - 1] === "." && hasWord(words[start - 2]);
  return { start: isMember ? start - 2 : start, end };
}

function calleeOf(words: readonly string[], bracket: number): number {
  return bracket - Number(hasWord(words[bracket - 1]));
}

function stepOver({ tokens }: Difference, { start, end }: Span): Step {
  const unshown = tokens.after.words.length - end;
  const { before, after } = both((side) =>
    textOf(tokens[side], start, tokens[side].words.length - unshown)
  );
  const [from, to] = [tidied(before), tidied(after)];
  return from === to ? { from: before, to: after } : { from, to };
}

/** Each opening bracket's place with its fellow's, in the order that they close. */
function bracketsIn(words: readonly string[]): [number, number][] {
  const open: number[] = [];
  return words.flatMap((word, at): [number, number][] => {
    if (word === "(" || word === "[") open.push(at);
    const fellow = word === ")" || word === "]" ? open.pop() : undefined;
    return fellow === undefined ? [] : [[fellow, at]];
  });
}

/** Without what only ends a line. */
export function tidied(code: Redacted): Redacted {
  return code.replace(/(?<=[^\s,;{\\])\s*[,;{\\]$/, "");
}
