import { firstFew } from "../base/text.ts";
import type { ChangedSymbol } from "./types.ts";

const VERBS = [["added", "add"], ["changed", "change"], ["removed", "remove"]] as const;

/**
 * Symbols in words, with at most `most` names to a verb.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const symbols = [{ name: "serve", kind: "function", change: "changed" }] as const;
 * assert.equal(describeSymbols(symbols, 3), "change serve");
 * ```
 */
export function describeSymbols(symbols: readonly ChangedSymbol[], most: number): string {
  return VERBS.flatMap(([change, verb]) => {
    const names = symbols.filter((symbol) => symbol.change === change).map(({ name }) => name);
    return names.length > 0 ? `${verb} ${firstFew(names, most)}` : [];
  }).join("; ");
}
