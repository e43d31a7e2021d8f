/** The assertions that went or changed, in tests that stay. */
import type { Both } from "../../base/sides.ts";
import { anyOf, named } from "../../base/text.ts";
import { WIDTH } from "../quotes.ts";
import { livesOn, type Placed, wordsThatDiffer } from "./changed_statements.ts";
import { definedAt, isWithItsPlace } from "./context.ts";
import { quoted, statementSort } from "./statement_sort.ts";

export const assertions = statementSort("assertion", {
  mostLines: () => 2,
  isNews({ before, after, at }, change) {
    const isInTest = at.file.kind === "tests" || definedAt(change, at)?.definition.forTests;
    if (!before || !isInTest || at.form || isWithItsPlace(change, before)) return false;
    return after ? !onlyPassesOtherwise({ before, after }) : !livesOn(before, change);
  },
  // A test goes by its title or its own name, without its class.
  placeOf(at, change) {
    const own = definedAt(change, at)?.definition.name;
    const names = at.place.includes(" ") ? [] : at.place.split(/\./);
    return names.findLast((name) => name === own || /^test(?!s$)/i.test(name)) ?? at.place;
  },
  phrase(fact, places) {
    const [noun, ending] = places.count > 1 ? ["the tests", ""] : ["the test", "s"];
    const what = fact.to === null
      ? `drop${ending} ${named(fact.from ?? "", WIDTH.list)}`
      : `assert${ending} ${quoted(fact)}`;
    return [fact.wording.isTest && noun, places.text, what].filter(Boolean).join(" ");
  },
});

const LITERAL = /^[a-z]{0,2}["'`]|^\d|^[A-Z]\w*$/;

/** The words that say what an assertion asks. */
const DECIDING = anyOf(
  /[!=<>]=*|\|\||&&|not|or|and|in|is|true|false|null|nil|none|undefined|any\w*|approx|eq\w?/,
  /(?:assert|refute|expect|should|XCT|ASSERT|EXPECT)\w*|(?:to|is|has|not|be|no)(?:[A-Z_]\w*)?/,
  /(?:Not|No|Are|Is)?(?:Equal|Same|Error|Empty|Contain|Match|Greater|Less|Len|Zero)\w*/,
  /(?:Not|Is)?(?:Nil|Null|None|True|False|Throws|Raises)\w*/,
);
const DECIDES = new RegExp(`^${DECIDING}$`);

/** Whether it expects what it did, of a call that gains an argument or takes another name. */
function onlyPassesOtherwise(sides: Both<Placed>): boolean {
  const { before, after } = wordsThatDiffer(sides);
  const lost = before.filter((word) => !after.includes(word));
  const gained = after.filter((word) => !before.includes(word));
  return gained.length > 0 && !lost.some((word) => LITERAL.test(word)) &&
    ![...lost, ...gained].some((word) => DECIDES.test(word));
}
