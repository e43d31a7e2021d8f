/** Claims the unchanged lines of a definition that left one place and came to another. */
import { heaviestFirst } from "../../base/heaviest_first.ts";
import { once } from "../../base/once.ts";
import { type Both, both, otherSide, type SideName, SIDES } from "../../base/sides.ts";
import { type Definition, qualifiedName } from "../../syntax/syntax.ts";
import type { Account } from "./account.ts";
import { commonPlaces } from "./common_runs.ts";
import type { Source } from "./source.ts";

/** The share of their lines that two namesakes must have in common. */
const LEAST_LIKENESS = 0.5;
/** These keep the time in proportion to the change. */
const MOST = { pairsOfOneName: 2500, lines: 5000 };

/** The order of these may be what gives them their values, or their places in memory. */
const ORDERED: readonly Definition["kind"][] = ["constant", "variable", "field"];

/** A definition that is mostly removed lines, or mostly added ones. */
export interface Unit {
  readonly account: Account;
  readonly source: Source;
  readonly definition: Definition;
  /** Without its members' lines, so that no line can be matched twice. */
  readonly lines: readonly number[];
  /** Those of its lines that have words, trimmed. */
  readonly words: readonly string[];
  /** How many definitions have its qualified name in its file, on its own side and the other. */
  readonly namesakes: { readonly here: number; readonly there: number };
}

export type Move = Both<Unit>;

export function claimMovedDefinitions(accounts: readonly Account[]): void {
  const units = both((side) =>
    Map.groupBy(
      accounts.flatMap((account) => unitsIn(account, side)),
      ({ definition }) => definition.name,
    )
  );
  const moves = [...units.before].flatMap(([name, left]) =>
    pairUp(left, units.after.get(name) ?? [])
  );
  for (const move of inTheirOrder(moves)) claim(move);
}

function unitsIn(account: Account, side: SideName): Unit[] {
  const source = account.source[side];
  if (!source || account.file.language?.isData || account.totals().read === 0) return [];
  if (account.edits.every((edit) => edit[side].lines.length === 0)) return [];
  const owners = new Map<number, Definition>();
  for (const definition of source.syntax.definitions()) {
    const span = { start: definition.lead, end: definition.end };
    if (definition.kind === "section" || source.remarkAfter(span) === undefined) continue;
    for (const line of source.linesOf(span)) owners.set(line, definition);
  }
  const names = both((side) =>
    once(() => Map.groupBy(account.source[side]?.syntax.definitions() ?? [], qualifiedName))
  );

  return [...Map.groupBy(owners.keys(), (line) => owners.get(line))].flatMap(
    ([definition, lines]) => {
      if (
        !definition || lines.length > MOST.lines ||
        !lines.some((line) => account.causeOf(side, line) === "read")
      ) return [];
      const worded = lines.filter((line) => hasWords(source.textOf(line)));
      if (2 * worded.filter((line) => account.causeOf(side, line)).length < worded.length) {
        return [];
      }
      const count = (side: SideName): number =>
        names[side]().get(qualifiedName(definition))?.length ?? 0;
      const words = worded.map((line) => source.textOf(line).trim());
      return [{
        account,
        source,
        definition,
        lines,
        words,
        namesakes: { here: count(side), there: count(otherSide(side)) },
      }];
    },
  );
}

function hasWords(line: string): boolean {
  return /[\p{L}\d]/u.test(line);
}

function pairUp(left: readonly Unit[], arrived: readonly Unit[]): Move[] {
  if (left.length * arrived.length > MOST.pairsOfOneName) return [];
  const possible = left.flatMap((before) => arrived.map((after) => ({ before, after })))
    .filter((move) => isAnotherPlace(move) && likeness(move) >= LEAST_LIKENESS);
  const taken = new Set<Unit>();
  return heaviestFirst(possible, likeness).filter(({ before, after }) =>
    !taken.has(before) && !taken.has(after) && taken.add(before).add(after)
  );
}

function isAnotherPlace({ before, after }: Move): boolean {
  const [old, now] = [before.definition, after.definition];
  if (old.guards !== now.guards || ORDERED.includes(old.kind) !== ORDERED.includes(now.kind)) {
    return false;
  }
  // Where both places keep the name, two bodies may have been swapped.
  if (before.account !== after.account || old.owner !== now.owner) {
    // A class that is split in two may leave its name behind: its own lines do nothing.
    return (before.namesakes.there === 0 || old.kind === "class") && after.namesakes.there === 0 &&
      !isInOneEdit({ before, after });
  }
  // Of two with one name the later wins.
  return !ORDERED.includes(old.kind) && before.namesakes.here === 1 &&
    after.namesakes.here === 1 && !isInOneEdit({ before, after }) &&
    usesAbove(after) <= usesAbove(before);
}

/** How many lines name a definition, and may be run before it exists. */
function usesAbove({ account, source, definition: { name, lead } }: Unit): number {
  if (!account.file.language?.runsInOrder) return 0;
  return source.linesNaming(name).filter((line) => {
    const { start, end } = source.spanOf(line);
    const { kind, signature } = source.definitionAt(line) ?? {};
    const isRunLater = signature && end > signature.end && kind !== "class" &&
      !ORDERED.some((own) => own === kind);
    return start < lead && !isRunLater;
  }).length;
}

/** Then it stayed where it was, and was rewritten or nested in something else. */
function isInOneEdit(move: Move): boolean {
  return move.before.account === move.after.account &&
    move.before.account.edits.some((edit) =>
      SIDES.every((side) => {
        const [{ start, lines }, own] = [edit[side], move[side].lines];
        return lines.length > 0 && start <= (own.at(-1) ?? 0) &&
          (own[0] ?? 0) < start + lines.length;
      })
    );
}

function likeness({ before, after }: Both<Pick<Unit, "words">>): number {
  const [old, now] = [new Set(before.words), new Set(after.words)];
  return 2 * old.intersection(now).size / (old.size + now.size);
}

/** Of the values that went from one place to another, only those that kept their order. */
function inTheirOrder(moves: readonly Move[]): Move[] {
  const route = (move: Move): string =>
    ORDERED.includes(move.before.definition.kind)
      ? SIDES.map((side) =>
        `${move[side].account.file.change.path}\0${move[side].definition.owner}`
      ).join("\0")
      : "";
  return [...Map.groupBy(moves, route)].flatMap(([route, own]) => {
    if (!route) return own;
    const { before, after } = both((side) =>
      own.toSorted((a, b) => a[side].definition.start - b[side].definition.start)
    );
    return commonPlaces(before, after).flatMap(([at]) => before[at] ?? []);
  });
}

function claim(move: Move): void {
  const keys = both((side) => lineKeys(move[side]));
  const places = commonPlaces(keys.before, keys.after);
  const kept = {
    before: new Set(places.map(([at]) => at)),
    after: new Set(places.map(([, at]) => at)),
  };
  // If git took an edited line for context, nothing would be left to read of that edit.
  const hidesAnEdit = SIDES.some((side) => {
    const { account, source, lines } = move[side];
    return lines.some((line, at) =>
      !kept[side].has(at) && !account.causeOf(side, line) && hasWords(source.textOf(line))
    );
  });
  if (hidesAnEdit || places.length === 0) return;

  for (const side of SIDES) {
    const { account, source, lines } = move[side];
    const isBlank = (line: number): boolean =>
      !source.textOf(line).trim() && source.tokensOn(line).length === 0;
    lines.forEach((line, at) =>
      (kept[side].has(at) || isBlank(line)) && account.claim(side, line, "moved")
    );
    for (const [edge = 0, step] of [[lines[0], -1], [lines.at(-1), 1]] as const) {
      for (let line = edge + step; account.causeOf(side, line) && isBlank(line); line += step) {
        account.claim(side, line, "moved");
      }
    }
  }
  move.before.account.departures.push(move);
  move.after.account.arrivals.push(move);
}

/** The whole may be indented otherwise. The tokens keep that from changing a string unseen. */
function lineKeys({ source, lines }: Unit): string[] {
  const indent = /^\s*/.exec(source.textOf(lines[0] ?? 0))?.[0] ?? "";
  return lines.map((line) => {
    const text = source.textOf(line).trimEnd();
    return [
      text.startsWith(indent) ? text.slice(indent.length) : `\0${text}`,
      ...source.tokensOn(line),
    ].join("\0");
  });
}
