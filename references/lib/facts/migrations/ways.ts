/** Finds the stretches of a migration that do not run on its way up. */
import { countBelow } from "../../base/lists.ts";

export type Span = readonly [start: number, end: number];

/** A comment that is all one of these turns the SQL below it. */
const TURN =
  /^[ \t]*(?:--|#)[^\w\n]*(?:goose |migrate[: ]|create above \/ )?(?:(ups?|changeset .*)|downs?|drop below|(?:undo|rollback)(?!.*\r?\n--))(?: migration| \w+:\w+| notransaction)*[^\w\n]*$/gim;
const DOWN_BLOCK =
  /(?:\b(?:def|function|func|fun|fn|async|void|const)\s+(?:self\.|\(.*?\) )?|\w\.|\}, |^[ \t]*)(?:down|Down|safeDown|[rR]ollback|[uU]ndo)(?:grade\w*|[A-Z\d]\w*)?\b/gm;
const DOWN_VALUE = /\b(?:down\w*|Down\w*|Rollback|reverse\w*|state_operations)["']?(?::|=)/g;
/** The second argument of these is the way down. */
const BOTH_WAYS =
  /\b(?:RunSQL|RunPython|AddMigration\w*|MustRegister\w*|step)\(|\bexecute(?=[ (]\s*0\s*,\s*0)./g;
const HELPER =
  /^[ \t]*(?:(?:private|async)\s+)*(?:def|function|func|const|(?=[A-Z_]+ =))\s*(?:self\.)?\b(?!self\b|up(?:grade)?\b)(\w+)/gm;

export function spansDown(source: string, code: string): Span[] {
  const turns = [...source.matchAll(TURN)];
  const endOfValue = valueEnder(code);
  const spans = [
    ...turns.flatMap(({ 1: up, index }, at): Span[] =>
      up || code ? [] : [[index, turns[at + 1]?.index ?? Infinity]]
    ),
    ...blocksOf(code, DOWN_BLOCK),
    ...blocksOf(code, DOWN_VALUE, endOfValue),
    ...code.matchAll(BOTH_WAYS).flatMap(({ 0: call, index }): Span[] => {
      const comma = endOfValue(index + call.length);
      const isPlain = /^,(?!\s*\w+=)/.test(code.slice(comma, comma + 80));
      return isPlain ? [[comma, endOfValue(comma + 1)]] : [];
    }),
  ];
  // So is a function or a constant that only the way down uses.
  const words = Map.groupBy(spans.length > 0 ? code.matchAll(/\w+/g) : [], ([word]) => word);
  const isDown = within(spans);
  const declared = [...code.matchAll(HELPER)];
  const onlyForDown = new Set(
    new Set(declared.map(([, name = ""]) => name)).values().filter((name) => {
      const uses = words.get(name) ?? [];
      return uses.length > 1 && uses.filter(({ index }) => !isDown(index)).length === 1;
    }),
  );
  const helpers = declared.filter(([, name = ""]) => onlyForDown.has(name));
  return [...spans, ...helpers.map(({ index }): Span => [index, endOfBlock(code, index)])];
}

/** Makes a function that says whether an offset is in any of some spans, which may overlap. */
export function within(spans: readonly Span[]): (at: number) => boolean {
  const edges = (side: 0 | 1): number[] => spans.map((span) => span[side]).sort((a, b) => a - b);
  const [starts, ends] = [edges(0), edges(1)];
  return (at) => countBelow(starts, at + 1) > countBelow(ends, at + 1);
}

/** A block that opens inside another adds nothing to it, and is left out. */
export function blocksOf(
  code: string,
  opener: RegExp,
  limitOf?: (start: number) => number,
): Span[] {
  const blocks: Span[] = [];
  for (const { index } of code.matchAll(opener)) {
    if (index < (blocks.at(-1)?.[1] ?? 0)) continue;
    blocks.push([index, endOfBlock(code.slice(0, limitOf?.(index)), index)]);
  }
  return blocks;
}

/** A block takes the lines below that are indented further, or that carry its first line on. */
export function endOfBlock(code: string, at: number): number {
  const indent = code.slice(code.lastIndexOf("\n", at) + 1, at + 200).search(/[^ \t]|$/);
  const next = new RegExp(String.raw`\n[ \t]{0,${indent}}(?![\s{).]|->)`, "g");
  next.lastIndex = at;
  return next.exec(code)?.index ?? code.length;
}

/** Makes a function that finds the first comma or closing bracket that is not a value's own. */
export function valueEnder(text: string): (start: number) => number {
  const { length } = text;
  const [ends, closers] = [new Int32Array(length), new Int32Array(length)];
  for (let at = length - 1; at >= 0; at--) {
    const char = text.charAt(at);
    const next = "([{".includes(char) ? (closers[at + 1] ?? length) + 1 : at + 1;
    closers[at] = ")]}".includes(char) ? at : closers[next] ?? length;
    ends[at] = ")]},;".includes(char) ? at : ends[next] ?? length;
  }
  return (start) => ends[start] ?? length;
}
