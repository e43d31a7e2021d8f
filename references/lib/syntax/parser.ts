/** What a parser is, and how one bad file comes to cost that file only. */
import type { Both } from "../base/collections.ts";
import { type Reading, Tree } from "./tree.ts";

/** A tree that the same parser made, and the runs of lines that turn its text into the next. */
export interface Earlier {
  readonly tree: Tree;
  readonly blocks: readonly Both<{ readonly start: number; readonly lines: readonly string[] }>[];
}

/** A parser throws `Unparsed` where it gives up. An earlier tree only saves time. */
export type Parser = (tree: Tree, earlier?: Earlier) => Reading;

/** Why a text has no tree. With no message, the text is not valid, and no note need say so. */
export class Unparsed extends Error {
  override name = "Unparsed";
}

export const TOO_DEEP = "nested too deeply";

/** No walk of a tree this deep can run out of stack. Each `+` of a sum is a level. */
export const DEEPEST = 1000;

/** Never throws. */
export function parseWith(
  parser: Parser,
  text: string,
  path: string,
  earlier?: Earlier,
): Tree | Unparsed {
  try {
    return new Tree(text, path, parser, (tree) => parser(tree, earlier));
  } catch (error) {
    if (error instanceof Unparsed) return error;
    const isOverflow = error instanceof RangeError && error.message.includes("call stack");
    return new Unparsed(isOverflow ? TOO_DEEP : "the parser failed");
  }
}

/**
 * The stack's size differs between machines, so a limit decides and not an overflow.
 *
 * @param sizeOf No fewer than the levels below a node. Most are so small that they need no walk.
 */
export function limitDepth<T>(
  root: T,
  childrenOf: (node: T) => Iterable<T>,
  sizeOf: (node: T) => number,
): void {
  for (let [level, depth] = [[root], 0]; level.length > 0; depth++) {
    if (depth > DEEPEST) throw new Unparsed(TOO_DEEP);
    level = level.flatMap((node) => depth + sizeOf(node) > DEEPEST ? [...childrenOf(node)] : []);
  }
}
