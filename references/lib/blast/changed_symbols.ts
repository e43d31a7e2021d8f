/** Finds what a change does to a file's definitions, by comparing each one's text on both sides. */
import { createHash } from "node:crypto";
import { oneLine } from "../base/text.ts";
import type { Snapshot } from "../git/snapshot.ts";
import type { Change, ChangedSymbol, SymbolKind } from "../recap/types.ts";
import { parserFor } from "./codebase.ts";
import { type Definition, type Parser, qualifiedName } from "./resolvers/language.ts";
import { languageOf } from "./resolvers/table.ts";

interface Fingerprint {
  readonly kind: SymbolKind;
  readonly owner?: string;
  readonly hash: string;
}

/** By qualified name, in the file's order. */
type Fingerprints = ReadonlyMap<string, Fingerprint>;

/** Comments and attributes directly above a definition belong to it. */
const LEADING = /^\s*(?:\/\/|\/\*|\*|#|@)/;

/** A file that will not parse on one side is left out. */
export async function changedSymbols(
  changes: readonly Change[],
  before: Snapshot,
  after: Snapshot,
): Promise<Map<string, ChangedSymbol[]>> {
  const [olds, news] = await Promise.all([
    fingerprintFiles(
      before,
      changes.flatMap(({ status, path, oldPath }) => status === "A" ? [] : oldPath ?? path),
    ),
    fingerprintFiles(after, changes.flatMap(({ status, path }) => status === "D" ? [] : path)),
  ]);
  return new Map(changes.flatMap(({ status, path, oldPath = path }) => {
    const old = status === "A" ? new Map() : olds.get(oldPath);
    const current = status === "D" ? new Map() : news.get(path);
    return old && current ? [[path, compare(old, current)]] : [];
  }));
}

async function fingerprintFiles(
  snapshot: Snapshot,
  paths: readonly string[],
): Promise<Map<string, Fingerprints>> {
  const files = new Map<string, Fingerprints>();
  for (const [entry, own] of Map.groupBy(paths, languageOf)) {
    if (!entry) continue;
    const parse = await parserFor((await entry.load()).language);
    await snapshot.read(own, (path, text) => {
      const prints = fingerprints(parse, text, path);
      if (prints) files.set(path, structuredClone(prints));
    });
  }
  return files;
}

function fingerprints(parse: Parser, text: string, path: string): Fingerprints | undefined {
  const { definitions, broken } = parse(text, path);
  if (broken) return undefined;
  const members = Map.groupBy(definitions, ({ owner }) => owner);

  /** Without its members, so that an edit to a method is not also one to its class. */
  function ownText(definition: Definition): string {
    let [own, at] = ["", withLeading(text, definition.start)];
    for (const { start, end } of members.get(qualifiedName(definition)) ?? []) {
      if (start < at || end > definition.end) continue;
      [own, at] = [own + text.slice(at, withLeading(text, start)), end];
    }
    return own + text.slice(at, definition.end);
  }

  const prints = new Map<string, Fingerprint>();
  // Overloads share a name, and count as one.
  for (const [name, overloads] of Map.groupBy(definitions, qualifiedName)) {
    const { kind, owner } = overloads[0] ?? {};
    if (!kind) continue;
    const lines = overloads.flatMap((one) => ownText(one).split("\n")).map((line) =>
      line.trimEnd()
    );
    const hash = createHash("sha1").update(lines.filter(Boolean).join("\n")).digest("base64");
    prints.set(name, { kind, owner, hash });
  }
  return prints;
}

function withLeading(text: string, start: number): number {
  const lineStart = (at: number): number => at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0;
  let from = lineStart(start);
  if (text.slice(from, start).trim() !== "") return start;
  while (from > 0 && LEADING.test(text.slice(lineStart(from - 1), from - 1))) {
    from = lineStart(from - 1);
  }
  return from;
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
      .filter(([name, { hash }]) => old.has(name) && old.get(name)?.hash !== hash)
      .map(([name, print]) => symbol(name, print, "changed")),
    ...onlyIn(old, current, "removed"),
  ];
}
