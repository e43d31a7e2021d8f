/** Claims what left one place and came to another: definitions and imports. */
import { type Both, both, otherSide, type SideName, SIDES } from "../../base/collections.ts";
import { tokensOn } from "../../syntax/tokens.ts";
import { isNamed, opensLine, type Span, type Tree } from "../../syntax/tree.ts";
import { commonPlaces } from "../align.ts";
import { type ChangedFile, linesOf } from "../changed_file.ts";
import { type DefinedName, type Definitions, firstLine } from "../definitions.ts";
import { meaningFinder } from "./meanings.ts";

/** Of one definition. This keeps the time in proportion to the change. */
const MOST_LINES = 5000;
/** A decorator that stands in a comment, as Symfony's do. */
const ANNOTATION = /@[A-Z]/;
const HAS_LETTER = /[\p{L}\d]/u;

/** One side of a definition whose first line is a changed one. */
interface End extends Pick<DefinedName, "file" | "side" | "tree" | "definition"> {
  readonly name: DefinedName;
  readonly first: number;
}

export function claimMovedDefinitions(definitions: Definitions): void {
  const meaningsOf = meaningFinder(definitions);
  const moves = definitions.matches.filter(({ how }) => how !== "renamed").flatMap(movesOf);
  for (const move of moves) claimBody(move, meaningsOf);
}

function movesOf(names: Both<DefinedName>): Both<End>[] {
  const ends = both((side) => {
    const { file, tree, overloads } = names[side];
    return (file.isProvable && file.kind !== "config" ? overloads : []).flatMap((definition) => {
      const first = firstLine(tree, definition);
      const canMove = file.causes.of(side, first) === "read" &&
        remarkAfter(tree, definition) !== undefined;
      return canMove ? { file, side, tree, name: names[side], definition, first } : [];
    });
  });
  // Only their signatures tell overloads apart.
  const isOverloaded = SIDES.some((side) => names[side].overloads.length > 1);
  const keyOf = ({ tree, definition }: End): string =>
    isOverloaded ? tree.codeIn(definition.signature).trim() : "";
  const come = Map.groupBy(ends.after, keyOf);
  return ends.before.flatMap((before) => {
    const after = come.get(keyOf(before))?.shift();
    const [from, to] = [before, after].map((end) => end?.file.blockAt(end.side, end.first));
    return after && from !== to ? { before, after } : [];
  });
}

/** The head stays to read, since the new place may change what the whole means. */
function claimBody(move: Both<End>, meaningsOf: ReturnType<typeof meaningFinder>): void {
  const own = both((side) => linesIn(move[side]));
  if (SIDES.some((side) => own[side].length > MOST_LINES)) return;
  const keys = both((side) => lineKeys(move[side].tree, own[side]));
  const meant = both((side) => meaningsOf(move[side].name, own[side]));
  const same = commonPlaces(keys.before, keys.after)
    .filter(([old, now]) => meant.before[old] === meant.after[now])
    .map(([old, now]) => ({ before: own.before[old] ?? 0, after: own.after[now] ?? 0 }))
    .filter((pair) => !SIDES.some((side) => isInHead(move[side], pair[side])));
  const isUnseen = (side: SideName, line: number): boolean =>
    !move[side].file.causes.of(side, line) && HAS_LETTER.test(move[side].tree.textOf(line));

  // If git took an edited line for context, nothing would be left to read of that edit.
  const hidesAnEdit = SIDES.some((side) => {
    const kept = new Set(same.map((pair) => pair[side]));
    return own[side].some((line) => !kept.has(line) && isUnseen(side, line));
  });
  // A line that git took for context stands in for another, which may be gone.
  const proved = same.filter((pair) => !SIDES.some((side) => isUnseen(side, pair[side])));
  for (const side of proved.length > 0 && !hidesAnEdit ? SIDES : []) {
    const { file: { causes }, tree } = move[side];
    const isBlank = (line: number) =>
      !tree.textOf(line).trim() && tokensOn(tree, line).length === 0;
    const lines = [...proved.map((pair) => pair[side]), ...own[side].filter(isBlank)];
    for (const [edge = 0, step] of [[own[side][0], -1], [own[side].at(-1), 1]] as const) {
      for (let at = edge + step; causes.of(side, at) && isBlank(at); at += step) lines.push(at);
    }
    for (const line of lines) causes.claim(side, line, "moved");
  }
}

/** Of a member these are only the head, which shows the members' order. The rest moves by itself. */
function linesIn({ tree, name, definition }: End): number[] {
  return tree.linesOf({ start: definition.lead, end: definition.end }).filter((line) => {
    const inner = tree.definitionAt(line) ?? definition;
    return inner === definition || line <= firstLine(tree, inner) && inner.owner === name.name;
  });
}

/** The head is the first line, and what a tool may obey above that. Documentation is no part of it. */
function isInHead({ tree, first }: End, line: number): boolean {
  const text = tree.textOf(line);
  const isDocumentation = !tree.codeIn(tree.spanOf(line)).trim() &&
    /^\s*(?:\/\*\*|\*|\/\/\/|#:)/.test(text) && !ANNOTATION.test(text);
  return line <= first && tokensOn(tree, line).length > 0 && !isDocumentation;
}

/** The whole may be indented otherwise. The tokens keep that from changing a string unseen. */
function lineKeys(tree: Tree, lines: readonly number[]): string[] {
  const indent = /^\s*/.exec(tree.textOf(lines[0] ?? 0))?.[0] ?? "";
  return lines.map((line) => {
    const text = tree.textOf(line).trimEnd();
    const own = text.startsWith(indent) ? text.slice(indent.length) : `\0${text}`;
    return [own, ...tokensOn(tree, line)].join("\0");
  });
}

/** The later of two style sheets wins, and `__future__` must come first. */
const IS_A_STATEMENT = /\.(?:p?css|s[ac]ss|less|styl\w*)\b|\b__future__\b/;

/** An import moves if it binds names that the file uses, and passes no statement. */
export function claimMovedImports(file: ChangedFile): void {
  const hasAny = (side: SideName): boolean | undefined =>
    file.trees[side]?.imports.some((one) =>
      file.trees[side]?.linesOf(one).some((line) => file.causes.of(side, line) === "read")
    );
  if (!file.isProvable || !SIDES.every(hasAny)) return;

  // An import that gains a name is edited, and so is the one that it was.
  let kept = both((side) => importsIn(file, side, file.trees[side] as Tree));
  for (let count; count !== (count = kept.before.length + kept.after.length);) {
    const keys = both((side) => new Set(kept[side].flatMap(({ keys }) => keys)));
    kept = both((side) =>
      kept[side].filter((one) => one.keys.every((key) => keys[otherSide(side)].has(key)))
    );
  }
  const lines = both((side) => new Set(kept[side].flatMap(({ lines }) => lines)));
  for (const block of file.blocks) {
    const all = SIDES.flatMap((side) => linesOf(block[side]).map((line) => ({ side, line })));
    const moved = all.filter(({ side, line }) => lines[side].has(line));
    const isWhole = moved.length > 0 &&
      all.every(({ side, line }) =>
        lines[side].has(line) || !file.trees[side]?.textOf(line).trim()
      );
    for (const { side, line } of isWhole ? all : moved) file.causes.claim(side, line, "moved");
  }
}

/** Each import has a key for each name, which takes in its place, its comments and its attributes. */
function importsIn(file: ChangedFile, side: SideName, tree: Tree) {
  const { runsInOrder } = file.language ?? {};
  const timesBound = new Map<string, number>();
  const found = tree.imports.flatMap(({ start, end, lead, bindings }) => {
    // Of two imports that bind one name, the later wins.
    const keys = bindings.map(({ name, key }) =>
      key + (runsInOrder && timesBound.set(name, (timesBound.get(name) ?? 0) + 1).get(name))
    );
    const remark = remarkAfter(tree, { start, end });
    const isForItsEffect = runsInOrder && !bindings.some(({ name }) => isNamed(tree, name));
    if (remark === undefined || isForItsEffect || IS_A_STATEMENT.test(keys.join())) return [];
    const isBound = tree.linesOf({ start: lead, end: start + 1 }).slice(0, -1)
      .some((line) => tokensOn(tree, line).length > 0);
    const inside = tree.root.leavesIn({ start, end }).filter(({ type }) => type === "comment");
    const above = isBound ? tree.text.slice(lead, start) : "";
    const words = [above, inside.map(({ text }) => text), remark];
    const lines = tree.linesOf({ start: isBound ? lead : start, end });
    return { keys: keys.map((key) => key + words.join("\n")), lines };
  });
  const places = placesIn(file, side, tree, new Set(found.flatMap(({ lines }) => lines)));
  const placeOf = ([first = 0]: number[]) => places[first];
  return found.map((one) => ({ ...one, keys: one.keys.map((key) => key + placeOf(one.lines)) }));
}

/**
 * The place of each line, up to the last import. Two on different sides are equal only if they are below the
 * same statements. Unchanged lines answer to one another, so it is enough to count those.
 */
function placesIn(file: ChangedFile, side: SideName, tree: Tree, imports: Set<number>): string[] {
  const [places, last] = [[] as string[], [...imports].at(-1) ?? 0];
  for (let [line, unchanged, changed] = [0, 0, ""]; line <= last; line++) {
    places.push(`${unchanged} ${changed}`);
    if (!tree.textOf(line).trim() || imports.has(line)) continue;
    // A comment has tokens if a tool may obey it.
    const code = tree.codeIn(tree.spanOf(line)).trim() || tokensOn(tree, line).join();
    const letters = code.replace(/[^\p{L}\d]/gu, "");
    if (file.causes.of(side, line)) changed += letters;
    else if (letters) [unchanged, changed] = [unchanged + 1, ""];
  }
  return places;
}

/** What follows a span on its last line, if the span shares its lines with no other code. */
function remarkAfter(tree: Tree, { start, end }: Span): string | undefined {
  const rest = { start: end, end: tree.spanOf(tree.lineOf(end - 1)).end };
  const isAlone = opensLine(tree.text, start) && /^[\s;,]*$/.test(tree.codeIn(rest));
  return isAlone ? tree.text.slice(rest.start, rest.end).replace(/^[\s;,]+/, "").trim() : undefined;
}
