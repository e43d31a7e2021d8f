/** The tests that came or went, and those that a runner will now pass over or run alone. */
import { once, otherSide, type SideName } from "../base/collections.ts";
import { named, namedPath, WORDS, wordsOf } from "../base/text.ts";
import { type DefinedName, namesIn } from "../change/definitions.ts";
import type { Change, ChangedFile } from "../change/read_change.ts";
import { isMachineMade, isTestInput } from "../recap/kinds.ts";
import { redact, type Redacted } from "../secrets/redact.ts";
import { languageOf } from "../syntax/languages.ts";
import { parseWith, Unparsed } from "../syntax/parser.ts";
import type { Mark, Marks } from "../syntax/tree.ts";
import type { Entry, Inventory, Listed, Listing } from "./inventory.ts";
import { filesWithNames, takeInventory } from "./inventory.ts";
import type { Position, Sort } from "./sort.ts";
import { defineSort, oncePerChange, positionOf, together } from "./sort.ts";

interface TestFact extends Position {
  readonly type: "test";
  readonly name: Redacted;
  readonly change: "focused" | "skipped" | "removed" | "unskipped" | "added";
  readonly isListed: boolean;
}

interface TestEntry extends Entry {
  readonly defined: DefinedName;
  /** The test's own marks, and its owners'. */
  readonly marks: Marks;
}

type Test = Listed<TestEntry>;
type Pick = (tests: Inventory<TestEntry>, change: Change) => readonly Test[];

const inventory = oncePerChange((change) => {
  const files = new Set([...filesWithNames(change), ...change.files.filter(leavesTheTests)]);
  return takeInventory(change, [...files], (file, side) => readTests(change, file, side));
});

function has(test: Test, ...marks: Mark[]): boolean {
  return marks.some((mark) => mark in test.marks);
}

/** Each at the line of its mark. */
function newlyMarked(mark: Mark): Pick {
  return ({ kept, come }) => {
    const gained = kept.flatMap(({ before, after }) => has(before, mark) ? [] : after);
    // A new test that needs some platform takes nothing away, nor does a condition on a skip.
    const tests = mark === "skip_if"
      ? kept.flatMap(({ before, after }) =>
        has(before, mark, "skip") || has(after, "skip") ? [] : after
      )
      : [...gained, ...come];
    return tests.filter((test) => has(test, mark)).map((test) => ({
      ...test,
      line: test.defined.tree.lineOf(test.marks[mark] ?? 0),
    }));
  };
}

/** The test's text is still there, but it lost its attribute, or its own or its file's name. */
function isLeftBehind({ defined, file }: Test, { definitions }: Change): boolean {
  return definitions.matchOf(defined)?.after.isTest === false ||
    leavesTheTests(file) && (!file.hasGrammar || definitions.matchOf(defined) !== undefined);
}

const gone = (isStillThere: boolean): Pick => (tests, change) =>
  tests.gone.filter((test) => isLeftBehind(test, change) === isStillThere);

export const focused = testsThat("focused", "runs only", newlyMarked("focus"));
export const skipped = testsThat("skipped", "skips", newlyMarked("skip"));
export const maybeSkipped = testsThat("skipped", "may now skip", newlyMarked("skip_if"), inCi);
export const uncollected = testsThat("removed", "no longer collects", gone(true));
export const removed = testsThat("removed", "removes", gone(false), lost);
/** A new attribute may be the project's own way to skip. */
export const unskipped = testsThat(
  "unskipped",
  "no longer skips",
  ({ kept }) =>
    kept.filter(({ before, after }) =>
      has(before, "skip") && !has(after, "skip", "skip_if") &&
      attributesOf(after.defined).isSubsetOf(attributesOf(before.defined))
    ).map(({ after }) => after),
);
export const added = testsThat("added", "adds", ({ come }) => come, () => []);

function testsThat(how: TestFact["change"], verb: string, pick: Pick, toList?: typeof lost): Sort {
  return defineSort<TestFact>({
    async find(change) {
      const listing = await inventory(change);
      const tests = pick(listing, change);
      const listed = new Set(toList?.(tests, listing, change) ?? tests);
      // What is said of a test goes for its subtests.
      const all = new Set(tests.map(({ defined }) => defined));
      return tests.filter(({ defined: { owner } }) => !owner || !all.has(owner)).map((test) => ({
        type: "test",
        ...positionOf(test),
        name: redact(test.defined.definition.name),
        change: how,
        isListed: listed.has(test),
      }));
    },
    phrase: ({ name, path }) => `${verb} the test ${named(name)} in ${namedPath(path)}`,
    lines: together(verb, "test", ({ name }) => named(name)),
  });
}

/** A test with this share of its words in the added lines is rewritten, unless so many fewer come. */
const REWRITE = { words: 0.6, shortfall: 20 };

const addedWords = oncePerChange(({ files }) =>
  new Set(files.flatMap((file) => wordsOf(file.changedCode("after"))))
);

/** The tests that nothing took the place of. One out of a file that is being reworked misleads. */
function lost(tests: readonly Test[], { come }: Inventory<TestEntry>, change: Change): Test[] {
  const blockOf = ({ file, side, line }: Test): unknown => file.blockAt(side, line);
  const filled = new Set(come.map(blockOf));
  const isRewritten = (test: Test): boolean => {
    const words = new Set(wordsOf(test.defined.tree.codeIn(test.defined.definition)));
    return filled.has(blockOf(test) ?? null) ||
      words.intersection(addedWords(change)).size > REWRITE.words * words.size;
  };
  const replaceable = tests.length - come.length < REWRITE.shortfall ? tests : [];
  const reworked = new Set(replaceable.filter(isRewritten).map(({ file }) => file));
  return tests.filter((test) => !reworked.has(test.file) && !goesWithItsSubject(test, change));
}

/** Whether a test uses, or is named for, a definition that the source loses. */
function goesWithItsSubject({ defined: { tree, definition } }: Test, { definitions }: Change) {
  const code = `${tree.codeIn(definition)} ${definition.owner?.replace(/Tests?/, "")}`;
  return code.match(WORDS)?.flatMap((word) => definitions.named(word, "before"))
    .some((one) => one.file.kind === "source" && !one.isTest && !definitions.matchOf(one));
}

/** Those that are skipped in CI, or for failing. One that needs a platform still runs somewhere. */
function inCi(tests: readonly Test[]): Test[] {
  return tests.filter(({ defined: { tree }, line }) =>
    /\bCI\b|_ACTIONS|[( ]true\b|flak|broken/i.test(tree.codeIn(tree.spanOf(line - 1, line)))
  );
}

/** Whether a file is renamed from a name that runners collect to one that they do not. */
function leavesTheTests({ git: { oldPath, status }, path, kind }: ChangedFile): boolean {
  const isCollected = (own: string): boolean =>
    !isTestInput(own) && Boolean(languageOf(own)?.testFiles?.test(own));
  // A language with no parser has rules of its own, which are not known.
  const isPorted = !languageOf(path) &&
    !/\.(?:bak|old|orig|off|skip|disabled|txt)$|[~_]$/.test(path);
  return status === "R" && !isMachineMade(kind) && isCollected(oldPath ?? "") &&
    !isCollected(path) && !isPorted;
}

/** The tests that a runner collects from one side of a file. */
async function readTests(
  { definitions }: Change,
  file: ChangedFile,
  side: SideName,
): Promise<Listing<TestEntry> | undefined> {
  const isLeaving = leavesTheTests(file);
  if (isTestInput(file.pathOn(side)) || side === "after" && isLeaving) return { entries: [] };
  const tree = file.trees[side];
  if (!tree || !file.hasGrammar) {
    if (isLeaving) return await testsOfRenamed(file);
    return file.language?.isData ? { entries: [] } : undefined;
  }
  const tests = [...definitions.namesIn(file, side).values()].filter(({ isTest }) => isTest);
  // A project's own helper or table can declare tests that no parser knows for tests.
  const hidesAny = once(() => {
    const titles = new Set(file.changedCode(side).replaceAll("\\", "").split(/["'`]/));
    return definitions.namesIn(file, otherSide(side)).values().some((one) =>
      one.isTest && !definitions.matchOf(one) &&
      titles.has(one.definition.name.replace(/^.*["']/, ""))
    );
  });
  return {
    entries: tests.flatMap(entriesOf),
    mayHide({ defined, defined: { definition: { name } } }) {
      const here = definitions.matchOf(defined)?.[side];
      if (!here || "fixture" in here.marks) {
        return tree.reading.isBroken ? tree.text.includes(name) : hidesAny();
      }
      // Of two with one title, one may have been given another.
      if (here.isTest) return tests.some((one) => !definitions.matchOf(one));
      // An attribute that is not known may make a test.
      return here.definition.kind === "suite" ||
        !attributesOf(here).isSubsetOf(attributesOf(defined));
    },
  };
}

/** Tests that share a title are all run, but of functions with one name only one is. */
function entriesOf(defined: DefinedName): TestEntry[] {
  const { name, tree, overloads, owner, marks } = defined;
  if (defined.definition.kind !== "test") return [{ name, defined, marks, line: defined.line }];
  return overloads.map(({ start, end, marks }) => ({
    name,
    defined,
    marks: { ...owner?.marks, ...marks },
    value: tree.text.slice(start, end),
    line: tree.lineOf(start),
  }));
}

/** A file that was only renamed has not been parsed. */
async function testsOfRenamed(file: ChangedFile): Promise<Listing<TestEntry> | undefined> {
  const [path, text] = [file.pathOn("before"), await file.pair.before?.text()];
  const parser = await languageOf(path)?.parser();
  const found = parser && parseWith(parser, text ?? "", path);
  if (!found || found instanceof Unparsed) return undefined;
  using tree = found;
  const tests = [...namesIn(file, "before", tree).values()].filter(({ isTest }) => isTest);
  return { entries: tests.flatMap(entriesOf) };
}

/** The names of a test's decorators, annotations or attributes. */
function attributesOf({ tree, definition: { lead, signature } }: DefinedName): Set<string> {
  const above = tree.codeIn({ start: lead, end: signature.start });
  return new Set(above.match(/(?<=@|^\s*#?\[)[\w.:]+/gm));
}
