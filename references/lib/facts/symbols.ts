/** Finds what a change does to a file's definitions, by comparing each one's text on both sides. */
import { heaviestFirst } from "../base/heaviest_first.ts";
import { oneLine } from "../base/text.ts";
import type { ChangedSymbol, SymbolKind } from "../recap/types.ts";
import { languageOf } from "../syntax/languages.ts";
import { type Definition, qualifiedName, type Syntax } from "../syntax/syntax.ts";
import type { Pass } from "./study.ts";

/** Nobody reads the symbols of more files than this. */
const MOST_FILES = 300;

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
export const symbols: Pass = async ({ files }) => {
  const sources = files.filter(({ kind, change }) =>
    kind === "source" && languageOf(change.path) && !change.identical
  );
  const largest = heaviestFirst(sources, ({ change }) => change.added + change.removed).slice(
    0,
    MOST_FILES,
  );
  const found = await Promise.all(largest.map(async ({ change: { path }, syntax }) => {
    const sides = await syntax();
    if (!sides || sides.before?.broken || sides.after?.broken) return [];
    return [[path, compare(fingerprints(sides.before), fingerprints(sides.after))] as const];
  }));
  const capped = `symbols are listed for the ${MOST_FILES} largest changes only`;
  return {
    symbols: new Map(found.flat()),
    unexamined: sources.length > MOST_FILES ? [capped] : [],
  };
};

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
