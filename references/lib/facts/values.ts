/** The names and keys that are given another literal or constant. */
import { both, firstOfEach } from "../base/collections.ts";
import { dialectOf } from "../base/paths.ts";
import { firstFew, named } from "../base/text.ts";
import type { ChangedFile, Edit } from "../change/read_change.ts";
import { HIDDEN, type Redacted } from "../secrets/redact.ts";
import type { Node, Span } from "../syntax/tree.ts";
import { isCi } from "./checks.ts";
import { definedAt, isAmongFew, isAside, namesAround, openEdits, placeName } from "./places.ts";
import { positionAt } from "./places.ts";
import { phraseStep, quote, shown, type Step } from "./quotes.ts";
import { defineSort, fewOrFirst, linesBy, type Position, stepKey } from "./sort.ts";

interface Value extends Position, Step {
  readonly type: "value";
  readonly name: Redacted;
  readonly isListed: boolean;
}

const BINDER = /^(?:[:?]?=|:|=>)$/;
const KEY_BEFORE = /([\w$@][\w$./@-]*)["'\]?]*(?:: ?[^=]+)?\s*$/d;
/** In these a word is followed by its value: `#define MOST 3`, `USER node`, `worker_processes 4`. */
const BARE_KEY = /^(?:# ?define (\w+)|(FROM|USER|EXPOSE)|(\w+)(?= \S+;?$)) /d;
const FLAG = /^(?:true|false)$/i;
const LITERAL = /^(?:-?\d[\w.*+ ]{0,24}|true|false|null|nil|none|undefined)$/i;
/** Any other name may be a type, or a variable. */
const CONSTANT = /^(?:[A-Z][A-Z\d_]{2,}|\w+(?:(?:\.|::)\w+)*(?:\.|::)[A-Z]\w*|[.:]\w+)$/;
const MEMBER = /^(?:\w+\.)+[A-Z\d_]+$/;
const WORD = /^["']?[a-z]+["']?$/i;
const OF_A_VERSION = /version|major|minor|patch|\d\.\d+\./i;
/** A number that moves by less than this factor was only nudged, as a count is. */
const LEAST_FACTOR = 1.25;
const FOR_LOOKS =
  /^(?:class(?:Name)?|style|(?:min|max)?(?:width|height)|(?:margin|padding|border|font|background)\w*|\w*colou?r|top|left|right|bottom|gap|opacity|variant|icon|title|label|description|summary|help|message|placeholder|PHONY)$/i;

/** A node's key, and the children that are given to it. */
export function bindingIn(node: Node): { key: Span; value: Node[] } | undefined {
  const parts = node.children.filter((part) =>
    part.type !== "comment" && !(part.type === "sign" && part.startsLike(/[,;]|\\\r?\n/y))
  );
  if (parts.length === 1 && parts[0]) return bindingIn(parts[0]);
  const signs = parts.filter(({ type }) => type === "sign");
  const binder = signs.find(({ text }) => text !== ":" && BINDER.test(text)) ??
    signs.find(({ text }) => text === ":");
  if (signs.some(({ text }) => text === "?") || /^(?:line|token_tree)$/.test(node.type)) {
    return undefined;
  }
  const isBare = !binder && node.type === "statement" &&
    (dialectOf(node.tree.path) === "data" || node.code[0] === "#");
  const found = binder
    ? KEY_BEFORE.exec(node.tree.codeIn({ start: node.start, end: binder.start }).slice(0, 200))
    : isBare && BARE_KEY.exec(node.text);
  const [start, end] = found && found.indices?.findLast(Boolean)?.map((at) => node.start + at) ||
    [];
  if (start === undefined || !end) return undefined;
  const value = parts.filter((part) => part.start >= (binder?.end ?? end));
  // A stage's name is no part of its image.
  return value.length > 0
    ? { key: { start, end }, value: /^as$/i.test(value[1]?.text ?? "") ? value.slice(0, 1) : value }
    : undefined;
}

const textOf = (nodes: readonly Node[]): string => nodes.map(({ text }) => text).join("");

function isValue(nodes: readonly Node[]): boolean {
  const text = textOf(nodes);
  const isMap = /^(?:Map|YAMLMap)$/.test(nodes[0]?.type ?? "");
  const isSeveral = /\n|\$\{\{/.test(text) || nodes.length > 1 && /\w=/.test(text);
  if (text.length > 200 || isMap || isSeveral) return false;
  const isData = dialectOf(nodes[0]?.tree.path ?? "") === "data";
  return CONSTANT.test(text) ||
    !/^[{(]/.test(text) &&
      nodes.flatMap((node) => node.leavesIn()).every(({ type, text }) =>
        type !== "word" || isData || LITERAL.test(text)
      );
}

function valueIn({ pairs, differences }: Edit) {
  for (const pair of pairs.toReversed()) {
    const { before, after } = both((side) => bindingIn(pair[side]));
    if (!before || !after) continue;
    const isAll = differences.every(({ at }) => at.after >= (after.value[0]?.start ?? 0) - 1);
    const isSame = textOf(before.value) === textOf(after.value);
    return isAll && !isSame && isValue(before.value) && isValue(after.value)
      ? { pair, before, after }
      : undefined;
  }
}

export const values = defineSort<Value>({
  async find(change) {
    return (await openEdits(change)).flatMap((edit): Value | [] => {
      const { file, node } = edit;
      const { pair, before, after } =
        file.kind !== "tests" && (file.hasGrammar || !file.language) && valueIn(edit) || {};
      const { forTests } = pair && definedAt(change, node)?.definition || {};
      if (!pair || !before || !after || forTests) return [];
      // An item of a list that has another name is another item, and so are the keys of another definition.
      const [old, around] = [pair.before, pair.after].map(namesAround);
      if (old?.join() !== around?.join()) return [];
      const key = shown(node.tree, after.key).replace(/^(?:self|this)\./, "");
      const names = (around ?? []).filter((name) => !name.includes(" "));
      const isNamed = names.at(-1) === key || names.at(-1)?.endsWith(`.${key}`);
      const name = placeName(isNamed ? names : [...names, key]);
      const [from, to] = [quote(before.value), quote(after.value)];
      const isOrdinary = FOR_LOOKS.test(key) || /^JSX/.test(pair.after.type) || isCi(file.path) ||
        isAside(file.path) || OF_A_VERSION.test(name + to);
      const isNews = FLAG.test(to) || isTelling(file, from, to) && !isOrdinary;
      const isListed = isNews && isAmongFew(change, edit);
      const position = positionAt({ ...edit, node: pair.after });
      return { type: "value", ...position, name, from, to, isListed };
    });
  },
  phrase: (fact) => phraseValue(fact, [fact]),
  lines: (all) => fewOrFirst(linesBy(all, stepKey, phraseValue), "value"),
});

/** Literals, members of an enumeration and a setting's words are. Others may be one value respelt. */
function isTelling({ kind }: ChangedFile, from: string, to: string): boolean {
  if (to.includes(HIDDEN)) return from === to || LITERAL.test(from);
  const factor = Number(to) / Number(from);
  const isNudged = Math.max(factor, 1 / factor) < LEAST_FACTOR && factor > 0;
  const sorts = kind === "config" ? [LITERAL, WORD] : [LITERAL, MEMBER];
  return sorts.some((sort) => sort.test(from) && sort.test(to)) && !isNudged;
}

function phraseValue(first: Value, all: readonly Value[]): string {
  // The odd one out of a sweep is named before its fellows.
  const unlike = firstOfEach(all, ({ name }) => name.split(".").at(-1));
  const names = [...new Set([...unlike, ...all].map(({ name }) => named(name)))];
  const verb = names.length > 1 ? " change" : " changes";
  return firstFew(names, 3) + (first.from === first.to ? verb : `: ${phraseStep(first)}`);
}
