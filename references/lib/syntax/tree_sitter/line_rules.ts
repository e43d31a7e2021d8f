/** A grammar takes for white space some line breaks and indents that its language would refuse. */
import type { Captures, Native } from "./nodes.ts";

/** @param code The text, with its comments blank and its strings nothing but quotes. */
type Rule = (code: string, statements: readonly Native[]) => boolean;

const RULES: Readonly<Record<string, Rule>> = { python, go, ruby };

export function obeysLineRules(language: string, text: string, captures: Captures): boolean {
  const rule = RULES[language];
  if (!rule) return true;
  let code = "";
  for (const node of captures.all("comment", "string", "verbatim")) {
    const { startIndex: start, endIndex: end } = node;
    if (start < code.length) continue;
    const own = text.slice(start, end);
    code += text.slice(code.length, start) +
      (captures.has("comment", node) ? own.replace(/[^\n]/g, " ") : '"'.repeat(own.length));
  }
  return rule(code + text.slice(code.length), captures.all("statement"));
}

/** Only in brackets can these end in a comma, and no line can end in a backslash alone. */
const NEEDS_BRACKETS = /^\s*(?:from|import|(?:async\s+)?with)\b[^]*,\s*(?::[^\]]*)?$|\\$/;

const NO_SPACE_TO_PYTHON = /[\v\u200b\u2060]|(?!^)\ufeff|\r(?!\n)/;

/** Each logical line begins a statement or a clause, and is indented just where a colon asks. */
function python(code: string, statements: readonly Native[]): boolean {
  const starts = new Set(statements.map(({ startIndex }) => startIndex));
  if (NO_SPACE_TO_PYTHON.test(code)) return false;
  const indents = [""];
  let opensBlock = false;
  for (const { start, line } of logicalLines(code)) {
    const [margin = "", indent = ""] = /^\ufeff?([ \t]*)/.exec(line) ?? [];
    if (!starts.has(start + margin.length) || NEEDS_BRACKETS.test(line)) return false;
    if (opensBlock) {
      const outer = indents.at(-1) ?? "";
      if (indent === outer || !indent.startsWith(outer)) return false;
      indents.push(indent);
    } else if (indents.includes(indent)) indents.length = indents.indexOf(indent) + 1;
    else return false;
    opensBlock = line.endsWith(":");
  }
  return !opensBlock;
}

/** Brackets and backslashes join lines. Those that are blank are left out. */
function* logicalLines(code: string): Generator<{ start: number; line: string }> {
  let [start, depth] = [0, 0];
  for (const { 0: sign, index } of code.matchAll(/[()[\]{}\n]|\\\r?\n|$/g)) {
    if (sign === "(" || sign === "[" || sign === "{") depth++;
    else if (sign === ")" || sign === "]" || sign === "}") depth--;
    else if (depth === 0 && sign.length < 2) {
      const line = code.slice(start, index).trimEnd();
      if (line) yield { start, line };
      start = index + 1;
    }
  }
}

/** Go puts a semicolon after these, where they end a line. */
const BEFORE_SEMICOLON = /(?:[\p{L}\d_")\]}]|\+\+|--)(?=[ \t\r]*\n)/gu;

const CASE_AFTER_CODE = /[\w")\]}][ \t\r]+(?:case|default)\b/;

/** Each semicolon that Go puts in ends a statement, and none is missing. */
function go(code: string, statements: readonly Native[]): boolean {
  const ends = new Set(statements.map(({ endIndex }) => endIndex));
  return !CASE_AFTER_CODE.test(code) &&
    code.matchAll(BEFORE_SEMICOLON).every(({ 0: last, index }) => ends.has(index + last.length));
}

/** No line begins with what would join it to the last, and no comma follows a block argument. */
function ruby(code: string): boolean {
  return !/(?<!\\\r?)\n[ \t]*(?:,|[-+*/%<>=&|?:]+ )|&:?\w+,\s*\)/.test(code);
}
