/** What keeps code from going wrong: the guards of source, and the assertions of tests. */
import { both, SIDES } from "../base/collections.ts";
import { WORDS, wordsOf } from "../base/text.ts";
import type { Edit, Holders } from "../change/edits.ts";
import type { Change, DefinedName } from "../change/read_change.ts";
import type { Node } from "../syntax/tree.ts";
import { ABOUT_RIGHTS } from "./expected.ts";
import { namesIn } from "./mentions.ts";
import { definedAt, editsBeside, isAmongFew, isMinor, namesAround, openEdits } from "./places.ts";
import { placeName } from "./places.ts";
import { phraseStep, quoted, ROOM, stepOf } from "./quotes.ts";
import { givesAReason, isNewsOn, spelling, type Spelt, speltIn } from "./spellings.ts";
import { asFinding, type Finding, statementSort } from "./statements.ts";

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

/** Most statements have none of these words, and need not be tried against the table. */
const MAY_GUARD = RegExp(
  `${EXIT}|${RIGHTS}|assert|invariant|ensure|recondition|require|abort|Throw`,
);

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
    /^(?!(?:with|def|async|for|if|try|class|while)\b|@|.* do )[^{]*(?:(?:\.|->)(?:assert[A-Z_]|andExpect\(|[sS]hould\w*[.(]|must_)| should[A-Z]\w* )/,
    "get(a)->assertOk()",
  ],
  [/^if [^{]*\{ (?:t|tb|b)\.(?:Error|Fatal|Fail)/, "if a != 1 { t.Fatal(a) }"],
];

/** The words of an assertion that many values would pass. */
const LOOSE =
  /\b(?:not(?:_to)?|refute|or|any(?:thing|[A-Z]\w*)?|ANY|approx|is_(?:ok|some|err)|isinstance|\w*(?:Defined|Truthy|Falsy|NotNull|NotNil|NotNone|NotEmpty|CloseTo|Containing|MatchObject|(?:Greater|Less)\w*))\b|\|\|| [<>]=? |^(?:assert|expect)\w*[ (][tT]rue\b/g;
/** A decimal number, or a boolean as in `assertTrue` too. */
const VALUE = /^(?:-?\d[\d.]*|\w*(?:true|false))$/i;

/** A handler that does nothing, or that takes every error. */
export const HANDLERS = [
  spelling(r`\bcatch\s*(?:\([^()]*\)\s*)?\{\s*\}`, "try { a() } catch { }"),
  spelling(r`\bexcept\b(?! ImportError)[^:\n]*:\s*pass\b`, "except OSError: pass"),
];
const CATCHES_ALL =
  /(?:catch ?\(|except |rescue )(?:final )?\\?(?:(?:Base|Runtime)?Exception|Throwable|StandardError)\b|except:/y;

const PASSES_AN_ERROR_ON = /\b\w*[eE]rr(?:or)?\w? != nil|let Err\(|^ ?\(?(?:e|err|error)\)? ?$/;
const LOGIC = /(?<![-=])[<>]=?|[!=]=|!|&&|\|\||\b(?:not|and|or|\d+)\b|["'].*?["']/g;
const ALWAYS = /(?:^|&&|\|\||\b(?:and|or))[ (]*(?:true|false)\b(?! ?[=!])/i;
const NAMED_AS_A_CHECK = /check|requir|ensur|assert|verif|valid|guard|auth|permi|allow|deny|^can/i;
/** With more lines than this, a condition is a branch that does work of its own. */
const LONGEST_GUARD = 7;

/** A message is no part of what a statement asks. */
function codeOf(node?: Node): string {
  return node?.isItem && node.type !== "line"
    ? node.code.replace(/"[^"]*"|'[^']*'/g, (text) => text.includes(" ") ? '""' : text)
    : "";
}

function conditionOf(node?: Node): string | undefined {
  if (!node || node.tree.lineOf(node.end) - node.line >= LONGEST_GUARD) return undefined;
  if (!MAY_GUARD.test(node.text)) return undefined;
  const code = codeOf(node);
  return GUARDS.values().map(([pattern]) => pattern.exec(code)?.[1]).find(Boolean);
}

export const guards = statementSort("guard", async (change) => {
  const edits = (await openEdits(change)).filter(({ file, node }) =>
    file.kind === "source" && file.git.status !== "A" &&
    !definedAt(change, node)?.definition.forTests
  );
  const found = edits.flatMap((edit): Finding | [] => {
    if (edit.after?.startsLike(CATCHES_ALL) && edit.before?.startsLike(CATCHES_ALL) === false) {
      return { ...edit, isListed: isAmongFew(change, edit) };
    }
    const { before, after } = both((side) => conditionOf(edit[side]));
    if (before?.replace(/[\s()"]/g, "") === after?.replace(/[\s()"]/g, "")) return [];
    const isPassing = PASSES_AN_ERROR_ON.test(before ?? after ?? "");
    if (!before) return isPassing || edit.before ? [] : { ...edit, isListed: false };
    const beside = editsBeside(change, edit);
    if (after) {
      const isListed = beside.length === 1 && decidesOtherwise(before, after);
      return isPassing ? [] : { ...edit, isListed };
    }
    const old = { ...edit, node: edit.before ?? edit.node };
    const isOfRights = ABOUT_RIGHTS.test(old.node.code);
    if (edit.after && !isOfRights || isPassing && beside.length > 1) return [];
    if (!goes(old, before, change)) return [];
    // `authorize a` that gives way to `authorize b`, on another line, has only changed.
    const [call] = /^(?!if|unless|guard|return)[\w$>.:-]+/.exec(old.node.code) ?? [];
    const heir = beside.find((one) => call && !one.before && one.node.code.startsWith(call));
    if (heir) return { ...heir, before: old.node, differences: [], isListed: true };
    // Beside new code, a guard may have given way to that. Only a check of rights is news even so.
    const isPlain = beside.every((one) => !one.after) && isAmongFew(change, edit);
    return { ...edit, isListed: isPlain || isOfRights };
  });
  return [...found, ...emptiedHandlers(change)];
});

/** Whether a condition compares the same things in another way, or may now stop fewer. */
function decidesOtherwise(before: string, after: string): boolean {
  const names = (code: string) => new Set(code.match(/\b(?!not\b|\d)\w+/g));
  const joins = (code: string): number => code.split(/&&|\band\b/).length;
  const isNarrowed = ABOUT_RIGHTS.test(before) && joins(after) > joins(before);
  if (isNarrowed || ALWAYS.test(after) && !ALWAYS.test(before)) return true;
  // `a && a.b` is often respelt as `a?.b`.
  return names(after).isSubsetOf(names(before)) && !/[?&]\./.test(after) &&
    before.match(LOGIC)?.join() !== after.match(LOGIC)?.join();
}

/** An error that is swallowed is news even in a new branch, but not in a new function. */
function emptiedHandlers(change: Change): Finding[] {
  const files = change.files.filter(({ kind, git }) => kind === "source" && git.status === "M");
  const all = speltIn(files, /catch|except/, HANDLERS);
  const matchOf = ({ node }: Spelt) => change.definitions.matchOf(definedAt(change, node));
  const known = new Set(all.filter(({ side }) => side === "before").map(matchOf));
  return all.filter((one) => one.side === "after" && matchOf(one) && !known.has(matchOf(one)))
    .map((one) => ({ ...asFinding(one), isListed: !givesAReason(one) }));
}

export const assertions = statementSort(
  "assertion",
  async (change) => (await openEdits(change)).flatMap((edit) => assertionIn(edit, change) ?? []),
  ({ to, wording: { step } }, places) =>
    `in ${places}, ${to === null ? `drops ${quoted(step.from)}` : phraseStep(step)}`,
);

/** An assertion that follows the source, or a rewrite of its test, is ordinary. */
function assertionIn(edit: Edit, change: Change): Finding | undefined {
  const { file, node, before, after } = edit;
  const isInTest = file.kind === "tests" || definedAt(change, node)?.definition.forTests;
  if (!isInTest || isMinor(edit) || !before) return undefined;
  // An edit may be inside what is expected, as in `toEqual({ … })`.
  let own: Partial<Holders> | undefined = edit;
  while (own && !isAssertion(own.before)) own = own.holders;
  if (!own || PASSES_AN_ERROR_ON.test(codeOf(own.before))) return undefined;
  const names = namesAround(own.after ?? node);
  const place = names.findLast((name) => name.includes(" ")) ??
    placeName(names.slice(0, 1)).replace(/.*\./, "");
  const above = before.lineage;
  const others = editsBeside(change, edit).filter((one) => !above.includes(one.before ?? one.node));
  const isPlain = isAmongFew(change, edit) && !followsTheSource(edit, change);
  const isAlone = others.every((one) => isAssertion(one.before) && (after || !one.after));
  if (own === edit && !after) {
    const isListed = isPlain && isAlone;
    return goes(edit, codeOf(before), change) ? { ...edit, place, isListed } : undefined;
  }
  if (!isAssertion(own.after)) return undefined;
  const isListed = isPlain && (expectsAnother(edit) && isAlone || asksLess(edit));
  const step = stepOf(edit, 1.5 * ROOM);
  return { ...edit, before: own.before, after: own.after, place, step, isListed };
}

function isAssertion(node?: Node): boolean {
  const code = codeOf(node);
  return ASSERTIONS.some(([pattern]) => pattern.test(code));
}

function asksLess({ before, after }: Edit): boolean {
  const loose = (node?: Node) => new Set(codeOf(node).match(LOOSE));
  return !loose(after).isSubsetOf(loose(before));
}

/** One value for another, or a `not` that goes. */
function expectsAnother({ before, after, differences }: Edit): boolean {
  const [old, now] = [before, after].map(codeOf);
  return old !== now && old?.replace(/\bnot[ _.]/, "") === now ||
    differences.every((one) => SIDES.every((side) => VALUE.test(one[side]?.text ?? "")));
}

/** Whether a word that the edit takes out or puts in is one that the source loses or gains too. */
function followsTheSource({ differences }: Edit, change: Change): boolean {
  return SIDES.some((side) =>
    differences.flatMap((one) => namesIn(one[side]?.code ?? "").flatMap(wordsOf))
      .some((word) => word.length > 2 && isNewsOn(side, word, change))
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
  const names = namesIn(condition);
  const oldCode = old ? codeIn(old) : "";
  const called = [...added.matchAll(/(\w+)!?\(([^()]*)/g)]
    .filter(([, name = ""]) => !oldCode.includes(name));
  const helpersOf = (name = "") =>
    change.definitions.named(name, "after").map((one) => codeIn(one));
  const hasAName = (code = "") => code.match(WORDS)?.some((word) => names.includes(word));
  // A helper may make the check in other words, and what one of another file does cannot be seen.
  const isHandedOn = called.some(([, name = "", given]) =>
    helpersOf(name).length === 0
      ? hasAName(given) && (!ABOUT_RIGHTS.test(node.code) || NAMED_AS_A_CHECK.test(name))
      : helpersOf(name).some((code) => /throw|raise|assert/i.test(code) && hasAName(code))
  );
  const helpers = called.flatMap(([, name]) => helpersOf(name));
  const known = new Set([added, ...helpers].join().match(WORDS));
  const uses = (code: string) => code.match(WORDS)?.filter((word) => word === names[0]).length ?? 0;
  const isWithItsSubject = now && uses(oldCode) > uses(node.code) && !uses(codeIn(now));
  return !isHandedOn && !isWithItsSubject && names.some((name) => !known.has(name));
}
