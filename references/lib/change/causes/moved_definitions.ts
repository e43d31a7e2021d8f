/** Claims the body of a definition that left one place and came to another. */
import { remember } from "../../base/caching.ts";
import { both, type SideName, SIDES } from "../../base/sides.ts";
import type { Definition } from "../../syntax/syntax.ts";
import type { OpenFile } from "../changed_file.ts";
import type { DefinitionMatches } from "../definitions/matches.ts";
import type { ParsedSide } from "../parsed_side.ts";
import { commonPlaces } from "./common_places.ts";
import { type End, firstLine, isOverloaded, type Move } from "./find_moves.ts";
import { Meanings } from "./moved_names.ts";
import { placesIn } from "./moved_places.ts";

/** This keeps the time in proportion to the change. */
const MOST_LINES = 5000;
/** A decorator that stands in a comment, as Symfony's do. */
const ANNOTATION = /@[A-Z]/;

export function claimMovedDefinitions(
  moves: readonly Move[],
  files: readonly OpenFile[],
  definitions: DefinitionMatches,
): void {
  const meanings = new Meanings(files, definitions);
  const places = new Map<ParsedSide, string[]>();
  const placeOf = ({ file, source, name: { side }, first }: End): string | undefined =>
    remember(places, source, () => {
      const last = source.lineOf(source.syntax.text.length);
      return placesIn(file, side, (line) => isStatement(file, source, line), last);
    })[first];
  for (const move of moves) {
    const { before, after } = move;
    const [old, now] = [before.definition, after.definition];
    const isOnlyReordered = before.file === after.file && old.owner === now.owner &&
      old.guards === now.guards &&
      !isOverloaded(both((side) => move[side].name)) &&
      SIDES.every((side) => isPlainFunction(move[side].source, move[side].definition)) &&
      placeOf(before) === placeOf(after);
    claim(move, isOnlyReordered, meanings);
  }
}

/** Its first line, and what a tool may obey above that. Documentation goes with the body. */
function isInHead({ source, first }: End, line: number): boolean {
  const text = source.textOf(line);
  const isDocumentation = !source.codeIn(source.spanOf(line)).trim() &&
    /^\s*(?:\/\*\*|\*|\/\/\/|#:)/.test(text) && !ANNOTATION.test(text);
  return line <= first && source.tokensOn(line).length > 0 && !isDocumentation;
}

/** Nothing is run to define it: no decorator, and no default that names something. */
function isPlainFunction(source: ParsedSide, { kind, lead, signature }: Definition): boolean {
  const head = source.codeIn(signature);
  return (kind === "function" || kind === "method") &&
    !source.codeIn({ start: lead, end: signature.start }).trim() &&
    !ANNOTATION.test(source.syntax.text.slice(lead, signature.start)) &&
    !/^macro_rules|\(.*=\s*(?!None|True|False|true|false|null|nil)[\p{L}_]/su.test(head);
}

function isStatement({ language }: OpenFile, source: ParsedSide, line: number): boolean {
  const definition = source.definitionAt(line);
  if (!definition || definition.kind === "class" || definition.kind === "module") return true;
  if (!language?.runsInOrder) return source.textOf(line).includes("macro_rules!");
  const isFunction = definition.kind === "function" || definition.kind === "method";
  return isFunction
    ? line <= firstLine(source, definition) && !isPlainFunction(source, definition)
    : definition.kind !== "type" || /\b(?:enum|namespace) /.test(source.textOf(line));
}

/** Of a member it has only the head, which shows the members' order. The rest moves by itself. */
function linesOf({ source, name, definition }: End): number[] {
  return source.linesOf({ start: definition.lead, end: definition.end }).filter((line) => {
    const inner = source.definitionAt(line) ?? definition;
    return inner === definition || line <= firstLine(source, inner) && inner.owner === name.name;
  });
}

function claim(move: Move, withHead: boolean, meanings: Meanings): void {
  const own = both((side) => linesOf(move[side]));
  if (SIDES.some((side) => own[side].length > MOST_LINES)) return;
  const keys = both((side) => lineKeys(move[side].source, own[side]));
  const meant = both((side) => meanings.of(move[side], own[side]));
  const same = commonPlaces(keys.before, keys.after)
    .filter(([old, now]) => meant.before[old] === meant.after[now])
    .map(([old, now]) => ({ before: own.before[old] ?? 0, after: own.after[now] ?? 0 }))
    .filter((pair) => withHead || !SIDES.some((side) => isInHead(move[side], pair[side])));
  const isUnseen = (side: SideName, line: number): boolean =>
    !move[side].file.causes.of(side, line) && /[\p{L}\d]/u.test(move[side].source.textOf(line));

  // If git took an edited line for context, nothing would be left to read of that edit.
  const hidesAnEdit = SIDES.some((side) => {
    const kept = new Set(same.map((pair) => pair[side]));
    return own[side].some((line) => !kept.has(line) && isUnseen(side, line));
  });
  if (hidesAnEdit) return;

  // A line that git took for context stands in for another, which may be gone.
  const proved = same.filter((pair) => !SIDES.some((side) => isUnseen(side, pair[side])));
  for (const side of proved.length > 0 ? SIDES : []) {
    const { file: { causes }, source } = move[side];
    const isBlank = (line: number): boolean =>
      !source.textOf(line).trim() && source.tokensOn(line).length === 0;
    const lines = [...proved.map((pair) => pair[side]), ...own[side].filter(isBlank)];
    for (const [edge = 0, step] of [[own[side][0], -1], [own[side].at(-1), 1]] as const) {
      for (let at = edge + step; causes.of(side, at) && isBlank(at); at += step) lines.push(at);
    }
    for (const line of lines) causes.claim(side, line, "moved");
  }
}

/** The whole may be indented otherwise. The tokens keep that from changing a string unseen. */
function lineKeys(source: ParsedSide, lines: readonly number[]): string[] {
  const indent = /^\s*/.exec(source.textOf(lines[0] ?? 0))?.[0] ?? "";
  return lines.map((line) => {
    const text = source.textOf(line).trimEnd();
    return [
      text.startsWith(indent) ? text.slice(indent.length) : `\0${text}`,
      ...source.tokensOn(line),
    ].join("\0");
  });
}
