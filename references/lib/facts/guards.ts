/** What keeps code from going wrong: the guards of source, and the assertions of tests. */
import { both, SIDES } from "../base/sides.ts";
import { WORDS } from "../base/text.ts";
import type { Change } from "../change/change.ts";
import { isRenaming } from "../change/causes/repeated.ts";
import type { DefinedName } from "../change/defined_name.ts";
import type { Edit, Holders } from "../change/edits.ts";
import { NOTHING } from "../secrets/redact.ts";
import type { Node } from "../syntax/tree.ts";
import { definedAt, isAmongFew, namesAround, placeName } from "./places.ts";
import { phraseStep, quoted, ROOM, stepOf } from "./quotes.ts";
import { singleEdits } from "./repeats.ts";
import { spelling, speltIn } from "./spellings.ts";
import { type Finding, statementSort } from "./statements.ts";

const r = String.raw;
const EXIT =
  r`(?<![\w.])(?:return|throw|raise|fail|exit|die|abort|panic!?|bail!|revert|goto|fatalError|head|redirect_to|(?:os|sys|process|Deno|log)\.(?:[eE]xit|Fatal\w*))(?![\w.:=])`;
const RIGHTS =
  "[aA]uth|[lL]ogin|[pP]ermi|[rR]ole|[sS]ecur|csrf|[gG]uard|[aA]dmin|[tT]hrottle|Is[A-Z]";

/** The first group of each pattern is what the guard asks. */
export const GUARDS: readonly (readonly [RegExp, example: string])[] = [
  [RegExp(r`^(?:guard|let)\b(.*?) else \{.*${EXIT}`), "guard a else { return }"],
  [
    RegExp(
      r`^(?:if|unless)\b((?:(?!=>|\b(?:func|function|else|elif)\b).)*?)(?: \{.*?|: .*?)?${EXIT}(?!.*\belse\b)`,
    ),
    "if (a) throw b",
  ],
  [RegExp(r`^${EXIT}.*\b(?:if|unless) (?!.* else )(.*)`), "return head :forbidden unless a"],
  [RegExp(r`^(?![^(]* = )(.*)(?:\?:|\?\?|\|\||&&|\bor) (?:\{ )?${EXIT}`), "a || exit 1"],
  [
    /^(?:assert|invariant|ensure!|precondition|require(?:NotNull)?(?=\((?!["']))|abort_(?:if|unless))[ (!](.*)/,
    "assert a",
  ],
  [
    /^((?:Preconditions\.|Objects\.require|\w+Exception\.ThrowIf|(?:\$this->|Gate::)?authorize\b).*)/,
    "authorize a",
  ],
  [
    RegExp(r`^(?:@|#?\[|before_action :)((?=[\w.:]*(?:${RIGHTS}))[\w.:!]+)(?:\(.*\)|,.*)?\]?$`),
    "@login_required",
  ],
];

export const ASSERTIONS: readonly (readonly [RegExp, example: string])[] = [
  [
    /^(?:(?:await|try!?|with|return) )*(?:[\w$]+(?:\.|->|::))*(?:assert|refute|XCTAssert|(?:[A-Z]\w+)?Assert\b|(?:EXPECT|ASSERT|REQUIRE|CHECK)\w*\()/,
    "self.assertEqual(a, 1)",
  ],
  [
    /^(?:(?:await|try!?|return) )*(?:#?[eE]xpect(?:\.\w+)? ?[({]|(?:require|must)\.[A-Z]|verify\(|is_expected)/,
    "expect(a).toBe(1)",
  ],
  [
    /^(?:with )?pytest\.(?:raises|warns)|^t\.(?:is|not|true|false|ok|equal|deepEqual|throws)\w*\(/,
    "with pytest.raises(A):",
  ],
  [
    /^[^{]*(?:(?:\.|->)(?:assert[A-Z_]|andExpect\(|[sS]hould\w*[.(]|must_)| should[A-Z]\w* )/,
    "get(a)->assertOk()",
  ],
  [/^if [^{]*\{ (?:t|tb|b)\.(?:Error|Fatal|Fail)/, "if a != 1 { t.Fatal(a) }"],
];

/** A handler that does nothing, or that takes every error. */
export const HANDLERS = [
  spelling(
    r`\bcatch\s*(?:\([^()]*\)\s*)?\{\s*\}|\.catch\(\(\w*\) => \{\s*\}\)`,
    "try { a() } catch { }",
  ),
  spelling(r`\bexcept\b[^:\n]*:\s*pass\b`, "except OSError: pass"),
];
const CATCHES_ALL =
  /(?:catch ?\(|except |rescue )(?:final )?\\?(?:(?:Base|Runtime)?Exception|Throwable|StandardError)\b|except:/y;

const PASSES_AN_ERROR_ON = /\b\w*[eE]rr(?:or)?\w? != nil|let Err\(|^ ?\(?(?:e|err|error)\)? ?$/;
/** The words of a condition or an assertion that are no names. */
const COMMONPLACE =
  /^(?:\d|(?:if|unless|not|and|or|is|in|of|let|new|await|typeof|instanceof|self|this|true|false|null|nil|none|undefined|t)$|assert|expect|to[A-Z_])/i;
/** With more lines than this, a condition is a branch that does work of its own. */
const LONGEST_GUARD = 7;

/** A message is no part of what a statement asks. */
function codeOf(node?: Node): string {
  return node?.isItem && node.type !== "line"
    ? node.code.replace(/"[^"]* [^"]*"|'[^']* [^']*'/g, '""')
    : "";
}

function conditionOf(node?: Node): string | undefined {
  if (!node || node.tree.lineOf(node.end) - node.line >= LONGEST_GUARD) return undefined;
  const code = codeOf(node);
  return GUARDS.values().map(([pattern]) => pattern.exec(code)?.[1]).find(Boolean);
}

export const guards = statementSort("guard", async (change) => {
  const edits = (await singleEdits(change)).filter((edit) =>
    edit.file.kind === "source" && edit.file.git.status !== "A"
  );
  const found = edits.flatMap((edit): Finding | [] => {
    const { before, after } = both((side) => conditionOf(edit[side]));
    const isWidened = edit.before && edit.after?.startsLike(CATCHES_ALL) &&
      !edit.before.startsLike(CATCHES_ALL);
    const isSame = before?.replace(/[\s()"]/g, "") === after?.replace(/[\s()"]/g, "");
    if (isSame && !isWidened || definedAt(change, edit.node)?.definition.forTests) {
      return [];
    }
    const isPassing = PASSES_AN_ERROR_ON.test(before ?? after ?? "");
    if (isWidened || before && after) {
      return isPassing || !isWidened && followsARename(edit, change)
        ? []
        : { ...edit, isListed: isAmongFew(change, edit) };
    }
    if (!before || !edit.before) {
      return isPassing || edit.before ? [] : { ...edit, isListed: false };
    }
    const isGone = !edit.after && goes(edit, before, change) &&
      (!isPassing || isAmongFew(change, edit));
    return isGone ? { ...edit, isListed: true } : [];
  });
  return [...found, ...emptiedHandlers(change)];
});

/** An error that is swallowed is news even in a new branch, but not in a new function. */
function emptiedHandlers(change: Change): Finding[] {
  const files = change.files.filter(({ kind, git }) => kind === "source" && git.status === "M");
  const all = speltIn(files, /catch|except/, HANDLERS);
  const matchOf = ({ node }: typeof all[number]) =>
    change.definitions.matchOf(definedAt(change, node));
  const known = new Set(all.filter(({ side }) => side === "before").map(matchOf));
  return all.filter((one) => one.side === "after" && matchOf(one) && !known.has(matchOf(one)))
    .map((one) => ({ ...one, isListed: true, step: { from: NOTHING, to: one.text } }));
}

export const assertions = statementSort(
  "assertion",
  async (change) => {
    return (await singleEdits(change)).flatMap((edit): Finding | [] => {
      const { file, node, before, after } = edit;
      const defined = definedAt(change, node);
      const isInTest = file.kind === "tests" || defined?.definition.forTests;
      if (!isInTest || node.type === "comment") return [];
      // An edit may be inside what is expected, as in `toEqual({ … })`.
      let own: Partial<Holders> | undefined = edit;
      while (own && !isAssertion(own.before)) own = own.holders;
      if (!own?.before || own !== edit && !before) return [];
      if (PASSES_AN_ERROR_ON.test(codeOf(own.before))) return [];
      const names = namesAround(own.after ?? node);
      const place = names.findLast((name) => name.includes(" ")) ??
        placeName(names.slice(0, 1)).replace(/.*\./, "");
      if (own === edit && !after) {
        return goes(edit, codeOf(before), change) ? { ...edit, place, isListed: true } : [];
      }
      if (!isAssertion(own.after) || followsARename(edit, change) || onlyPassesOtherwise(edit)) {
        return [];
      }
      const [step, isListed] = [stepOf(edit, 1.5 * ROOM), isAmongFew(change, edit)];
      return { ...edit, before: own.before, after: own.after, place, step, isListed };
    });
  },
  ({ to, wording: { step } }, places) =>
    `in the test ${places}, ${to === null ? `drops ${quoted(step.from)}` : phraseStep(step)}`,
);

function isAssertion(node?: Node): boolean {
  const code = codeOf(node);
  return ASSERTIONS.some(([pattern]) => pattern.test(code));
}

/** The words that say what an assertion asks, and the values that it expects. */
const DECIDES =
  /["'\d!=<>]|\b(?:not\w*|or|and|in|is|null|nil|undefined|any\w*|approx|(?:assert|refute|should|XCT)\w*|(?:to|is|has|be|no)(?:[A-Z_]\w*)?|true|false|[A-Z]\w*)\b/;

/** Whether an assertion expects what it did, of a call that gains an argument or takes another name. */
function onlyPassesOtherwise({ differences }: Edit): boolean {
  return !differences.some(({ before, after }) =>
    before ? DECIDES.test(before.code) || !after : /^(?:not|!|or|\|\|)$/.test(after?.text ?? "")
  );
}

function followsARename(edit: Edit, { definitions: { renamed } }: Change): boolean {
  return edit.differences.every((one) =>
    SIDES.every((side) => renamed[side].has(one[side]?.text ?? "")) ||
    edit.file.kind === "source" && isRenaming(edit, one)
  );
}

/**
 * A statement goes only if one of its names is neither in what its definition gains nor in a
 * function that this newly calls. It goes without saying with what it stood on, or was about.
 */
function goes({ file, node }: Edit, condition: string, change: Change): boolean {
  const old = definedAt(change, node);
  const now = change.definitions.matchOf(old)?.after;
  if (old ? !now : !file.trees.after) return false;
  const codeIn = ({ tree, lines }: DefinedName, isWanted = (_: number): unknown => true): string =>
    lines.filter(isWanted).map((line) => tree.codeIn(tree.spanOf(line))).join("\n");
  const added = now
    ? codeIn(now, (line) => now.file.causes.of("after", line))
    : file.changedCode("after");
  const names = [...new Set(condition.match(WORDS))].filter((name) => !COMMONPLACE.test(name));
  const called = [...added.matchAll(/(\w+)!?\(([^()]*)/g)].filter(([, name = ""]) =>
    !old || !codeIn(old).includes(name)
  );
  // What a function of another file does with a name cannot be seen, and may be this very check.
  const isHandedOn = called.some(([, name = "", given = ""]) =>
    change.definitions.named(name, "after").length === 0 &&
    given.match(WORDS)?.includes(names[0] ?? "")
  );
  const helpers = called.flatMap(([, name = ""]) => change.definitions.named(name, "after"));
  const known = new Set([added, ...helpers.map((one) => codeIn(one))].join().match(WORDS));
  const uses = (code: string) => code.match(WORDS)?.filter((word) => word === names[0]).length ?? 0;
  const isWithItsSubject = old && now && uses(codeIn(old)) > uses(node.code) && !uses(codeIn(now));
  return !isHandedOn && !isWithItsSubject && names.some((name) => !known.has(name));
}
