/** The values that take the place of others. */
import { heaviestFirst } from "../../base/lists.ts";
import { namedPath } from "../../base/paths.ts";
import { both } from "../../base/sides.ts";
import { firstFew, named } from "../../base/text.ts";
import type { Step } from "../../change/edits/difference.ts";
import { type Edit, isImport } from "../../change/edits/edit.ts";
import { namesAround, placeName } from "../../change/edits/places.ts";
import type { ValueShape } from "../../change/edits/shapes/shape.ts";
import type { Redacted } from "../../secrets/redact.ts";
import { isSecret, phraseStep, WIDTH } from "../quotes.ts";
import { defineSort, linesBy, type Position, positionOf } from "../sort.ts";
import {
  areInOneDefinition,
  definedAt,
  isOnlyContent,
  isOnlyLooks,
  singleEdits,
  surroundings,
} from "./context.ts";

interface Value extends Position, Step {
  readonly type: "value";
  readonly name: Redacted;
  readonly wording: { readonly isListed: boolean; readonly isTopLevel: boolean };
}

const FLAG_OR_NUMBER = /\b(?:true|false|yes|no|on|off|\d[\w.]*)\b/i;
const WORDS_FOR_PEOPLE = /["'`]\W*(?:\p{L}+\W* .*\p{L} |\p{Lu}\p{Ll}+ \p{L})|^\p{L}+ .*\p{L} /u;
const VARIABLE = /^-?[a-z_$][\w$]*(?:\.[a-z_$][\w$]*)*$/;
/** Among more changed lines than this, a value in a function is part of a rewrite. */
const SMALL_BLOCK = 6;

export const values = defineSort<Value>({
  deference: 2,
  async find(change) {
    const found = (await singleEdits(change)).flatMap((edit) => {
      const { file, shape } = edit;
      if (shape?.sort !== "value" || isImport(edit)) return [];
      if (isOnlyContent(file) || file.kind === "tests") return [];
      const spots = both((side) => ({ file, side, line: edit.lines[side] ?? -1 }));
      if (!areInOneDefinition(change, spots)) return [];
      const { kind, forTests } = definedAt(change, edit)?.definition ?? {};
      const isRun = kind === "function" || kind === "method";
      return forTests ? [] : { edit, shape, weight: weightOf(edit, shape, isRun) };
    });
    return heaviestFirst(found, ({ weight }) => weight).map(({ edit, shape, weight }) => {
      const { file, side, line } = edit;
      const isData = file.text(side).dialect === "data";
      const key = isData ? shape.key : shape.key.replace(/^(?:self|this)\./, "");
      // A title makes no part of a name, and a dotted key in code is a whole name already.
      const around = !isData && key.includes(".")
        ? []
        : namesAround(file, side, line).filter((name) => !name.includes(" "));
      const isNamed = around.at(-1) === key || around.at(-1)?.endsWith(`.${key}`);
      return {
        type: "value",
        ...positionOf(edit),
        name: placeName(isNamed ? around : [...around, key]),
        from: shape.from,
        to: shape.to,
        wording: {
          isListed: weight > 0,
          isTopLevel: around.length === 0 && (isData || file.kind === "config"),
        },
      };
    });
  },
  phrase: (fact) => phrase(fact, [fact]),
  lines(facts) {
    const listed = facts.filter(({ wording }) => wording.isListed);
    return linesBy(listed, ({ from, to }) => `${from}\0${to}`, phrase, { most: 3, noun: "value" });
  },
});

function phrase(first: Value, all: readonly Value[]): string {
  const names = [...new Set(all.map(({ name }) => named(name)))];
  // A key such as `version` means little without its file.
  const where = first.wording.isTopLevel && all.length === 1 ? ` in ${namedPath(first.path)}` : "";
  const verb = names.length > 1 ? " change" : " changes";
  return firstFew(names, 3) + where +
    (isSecret(first) ? verb : `: ${phraseStep(first, WIDTH.label)}`);
}

/** Flags and numbers come first, and what stands alone. With none, a value is only in the data. */
function weightOf(edit: Edit, { from, to }: ValueShape, isRun: boolean): number {
  const isCode = edit.file.text("after").dialect === "code";
  const isVariable = (value: string): boolean =>
    VARIABLE.test(value) && !/^(?:true|false|null|nil|undefined)$/.test(value);
  const isOrdinary = [from, to].some((value) => WORDS_FOR_PEOPLE.test(value)) ||
    isOnlyLooks(edit) ||
    isCode && (isVariable(to) || isVariable(from) && isRun && !FLAG_OR_NUMBER.test(to)) ||
    isRun && to.includes("(") && withoutStrings(from) === withoutStrings(to) ||
    isRun && surroundings(edit) > SMALL_BLOCK && !/^(?:true|false)$/i.test(to);
  if (isOrdinary) return 0;
  return 2 * Number(FLAG_OR_NUMBER.test(to) || isSecret({ from, to })) + Number(!isRun) +
    1 / surroundings(edit);
}

function withoutStrings(code: string): string {
  return code.replace(/"[^"]*"|'[^']*'|`[^`]*`/g, "");
}
