/** Finds what a change does to a file's definitions, by comparing each one's text on both sides. */
import { SIDES } from "../base/sides.ts";
import { oneLine } from "../base/text.ts";
import { describeSymbols } from "../recap/symbol_words.ts";
import type { ChangedSymbol, SymbolKind } from "../recap/types.ts";
import { type Definition, qualifiedName, type Syntax } from "../syntax/syntax.ts";
import type { Account } from "./causes/account.ts";
import type { Pass } from "./pass.ts";

const LISTED: readonly string[] = ["function", "class", "method", "type", "constant"];

type Listed = Definition & { readonly kind: SymbolKind };

interface Fingerprint {
  readonly kind: SymbolKind;
  readonly owner?: string;
  readonly text: string;
}

/** By qualified name, in the file's order. */
type Fingerprints = ReadonlyMap<string, Fingerprint>;

/** A file that will not parse on one side is left out. */
export const symbols: Pass = (accounts) => ({
  files: accounts.flatMap((account) => {
    const { file: { kind, language, change }, source: { before, after } } = account;
    if (kind !== "source" || language?.isData || !before && !after) return [];
    const symbols = compare(fingerprints(before?.syntax), fingerprints(after?.syntax));
    const toRead = namesToRead(account);
    const label = describeSymbols(symbols.filter(({ name }) => toRead.has(name)), 2);
    return [[change.path, { symbols, label }] as const];
  }),
});

/** The definitions that have a line to read, so that a label names none that was only reformatted. */
function namesToRead(account: Account): Set<string> {
  return new Set(SIDES.flatMap((side) => {
    const source = account.source[side];
    return (source?.syntax.definitions() ?? [])
      .filter(({ lead, end }) =>
        source?.linesOf({ start: lead, end }).some((line) => account.causeOf(side, line) === "read")
      )
      .map((definition) => oneLine(qualifiedName(definition)));
  }));
}

function fingerprints(syntax?: Syntax): Fingerprints {
  const text = syntax?.text ?? "";
  const listed = (syntax?.definitions() ?? [])
    .filter((one): one is Listed => LISTED.includes(one.kind) && !one.forTests);
  const members = Map.groupBy(listed, ({ owner }) => owner);

  /** Without its members, so that an edit to a method is not also one to its class. */
  function ownText(definition: Definition): string {
    let [own, at] = ["", definition.lead];
    for (const { lead, start, end } of members.get(qualifiedName(definition)) ?? []) {
      if (start < at || end > definition.end) continue;
      [own, at] = [own + text.slice(at, lead), end];
    }
    return own + text.slice(at, definition.end);
  }

  const prints = new Map<string, Fingerprint>();
  // Overloads share a name, and count as one.
  for (const [name, overloads] of Map.groupBy(listed, qualifiedName)) {
    const { kind, owner } = overloads[0] ?? {};
    const lines = overloads.flatMap((one) => ownText(one).split("\n")).map((line) =>
      line.trimEnd()
    );
    if (kind) prints.set(name, { kind, owner, text: lines.filter(Boolean).join("\n") });
  }
  return prints;
}

function compare(old: Fingerprints, current: Fingerprints): ChangedSymbol[] {
  const symbol = (
    name: string,
    { kind }: Fingerprint,
    change: ChangedSymbol["change"],
  ): ChangedSymbol => (
    { name: oneLine(name), kind, change }
  );
  /** The members of a class that came or went whole go without saying. */
  const onlyIn = (
    side: Fingerprints,
    other: Fingerprints,
    change: "added" | "removed",
  ): ChangedSymbol[] =>
    [...side]
      .filter(([name, { owner = "" }]) =>
        !other.has(name) && (other.has(owner) || !side.has(owner))
      )
      .map(([name, print]) => symbol(name, print, change));
  return [
    ...onlyIn(current, old, "added"),
    ...[...current]
      .filter(([name, { text }]) => old.has(name) && old.get(name)?.text !== text)
      .map(([name, print]) => symbol(name, print, "changed")),
    ...onlyIn(old, current, "removed"),
  ];
}
