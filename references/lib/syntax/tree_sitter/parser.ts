/** A parser for any language that has a grammar in the package and a query in `queries/`. */
import TreeSitter, { type Parser as Engine, type Tree as Native } from "@vscode/tree-sitter-wasm";
import { once } from "../../base/collections.ts";
import { type Earlier, limitDepth, type Parser, Unparsed } from "../parser.ts";
import type { Tree } from "../tree.ts";
import { obeysLineRules } from "./line_rules.ts";
import { Captures, childrenOf, nodesOf, queryOf, spanOf } from "./nodes.ts";
import { outlineOf, type Visibility } from "./outline.ts";

/** The binding copies all that it is given, each time that the lexer steps back out of it. */
const CHUNK_LENGTH = 1024;
/** Besides ten readings of a text. Python's lexer reads a run of comments again for each of them. */
const MOST_CHUNKS = 15_000;

/**
 * Tree-sitter takes the square of an error's length to mend it. It reports every hundred steps, and
 * this many reports may find it in an error. Of 738 files of real code, none needed more than ten.
 */
const MOST_MENDING = 25;

/**
 * No report shows small errors that follow one another, and only the log does. The log is slow, so
 * it is read for one report in `every`, and so many of those in a `row` may find an error.
 */
const SAMPLES = { every: 50, afterAnError: 8, row: 5 };

/** A query takes the square of an error's children, such as brackets that never close. */
const WIDEST_ERROR = 5000;
const TOO_BROKEN = "too much of it is not its language";

const startRuntime = once(() => TreeSitter.Parser.init());

export async function loadParser(name: string, visibility: Visibility): Promise<Parser> {
  const wasm = new URL(`tree-sitter-${name}.wasm`, import.meta.resolve("@vscode/tree-sitter-wasm"));
  const [bytes, source] = await Promise.all([
    Deno.readFile(wasm),
    Deno.readTextFile(new URL(`queries/${name}.scm`, import.meta.url)),
    startRuntime(),
  ]);
  const language = await TreeSitter.Language.load(bytes);
  const engine = new TreeSitter.Parser().setLanguage(language);
  const matchesIn = queryOf(language, source);
  const natives = new WeakMap<Tree, Native>();

  return (tree, earlier) => {
    const { text, path } = tree;
    const old = earlier && natives.get(earlier.tree);
    const native = old && reparse(engine, text, old, earlier) || parse(engine, text);
    const root = native.rootNode;
    natives.set(tree, native);
    limitDepth(root, childrenOf, (node) => node.descendantCount);
    const errors = root.hasError ? root.descendantsOfType("ERROR") : [];
    if (errors.some((one) => one && one.childCount > WIDEST_ERROR)) throw new Unparsed(TOO_BROKEN);
    const captures = new Captures(matchesIn(root, text));
    return {
      ...outlineOf(text, path, captures, visibility),
      comments: captures.all("comment").map(spanOf),
      get strings() {
        return captures.all("string", "verbatim").map(spanOf);
      },
      isBroken: root.hasError || !obeysLineRules(name, text, captures),
      nodes: () => nodesOf(tree, root, captures),
      // The tree lives in WebAssembly's memory, which no collector frees.
      dispose: () => native.delete(),
    };
  };
}

function parse(engine: Engine, text: string, old?: Native): Native {
  let [mending, row, chunks] = [0, 0, MOST_CHUNKS + 10 * text.length / CHUNK_LENGTH];
  const isSpent = (): boolean => mending > MOST_MENDING || chunks < 0;
  function read(at: number): string {
    const end = at + CHUNK_LENGTH;
    chunks--;
    return text.slice(at, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);
  }
  const parseFor = (reports: number): Native | null =>
    engine.parse(read, old, {
      progressCallback({ hasError }) {
        mending += Number(hasError);
        return isSpent() || !--reports;
      },
    });
  while (!isSpent() && row < SAMPLES.row) {
    let recovers = false;
    let tree = parseFor(row ? SAMPLES.afterAnError : SAMPLES.every);
    engine.setLogger((line) => recovers ||= line.startsWith("recover"));
    if (!isSpent()) tree ??= parseFor(1);
    engine.setLogger(null);
    if (tree) return tree;
    row = recovers ? row + 1 : 0;
  }
  // A parser that was stopped would go on from there with the next text.
  engine.reset();
  throw new Unparsed(chunks < 0 ? "too costly to parse" : TOO_BROKEN);
}

/**
 * Parses a text again after some of its lines were replaced, in a tenth of the time. Gives nothing
 * round a syntax error, since how that is mended may depend on the old tree.
 */
function reparse(engine: Engine, text: string, old: Native, { blocks }: Earlier): Native | null {
  if (old.rootNode.hasError) return null;
  const edited = old.copy();
  let [row, at] = [0, 0];
  for (const { before, after } of blocks) {
    for (; row < after.start; row++) at = text.indexOf("\n", at) + 1;
    edited.edit({
      startIndex: at,
      oldEndIndex: at + before.lines.join("").length,
      newEndIndex: at + after.lines.join("").length,
      startPosition: { row, column: 0 },
      oldEndPosition: { row: row + before.lines.length, column: 0 },
      newEndPosition: { row: row + after.lines.length, column: 0 },
    });
  }
  try {
    const tree = parse(engine, text, edited);
    if (!tree.rootNode.hasError) return tree;
    tree.delete();
    return null;
  } finally {
    edited.delete();
  }
}
