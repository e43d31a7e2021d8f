/** The change as every pass sees it. What one pass has loaded or parsed, the next gets for nothing. */
import { once } from "../base/once.ts";
import type { Progress } from "../base/progress.ts";
import type { Comparison } from "../git/diff.ts";
import { type FilePair, filePairs, type Side } from "../git/file_pairs.ts";
import { LARGEST_SOURCE } from "../git/snapshot.ts";
import { kindOf } from "../recap/kinds.ts";
import type { Derived, Facts, Kind } from "../recap/types.ts";
import { languageOf } from "../syntax/languages.ts";
import type { Syntax } from "../syntax/syntax.ts";

export interface Sides<T> {
  /** Absent where the file is. */
  readonly before?: T;
  readonly after?: T;
}

export interface StudiedFile extends FilePair {
  readonly kind: Kind;
  /** There is none unless every side that the file has could be parsed. */
  syntax(): Promise<Sides<Syntax> | undefined>;
}

/** One small pass over the files. It is given what the passes before it found. */
export type Pass = (study: Study, found: Derived) => Promise<Derived>;

export class Study implements Disposable {
  readonly files: readonly StudiedFile[];
  /** By path, the sides that some pass has asked to have parsed. */
  readonly parsed = { before: new Map<string, Syntax>(), after: new Map<string, Syntax>() };

  constructor(
    readonly comparison: Comparison,
    { changes, attributes }: Pick<Facts, "changes" | "attributes">,
    readonly progress?: Progress,
  ) {
    this.files = filePairs(comparison, changes).map((pair) => ({
      ...pair,
      kind: kindOf(pair.change, attributes.get(pair.change.path)),
      syntax: once(() => this.#parseBoth(pair)),
    }));
  }

  [Symbol.dispose](): void {
    const { before, after } = this.parsed;
    for (const syntax of [...before.values(), ...after.values()]) syntax[Symbol.dispose]();
  }

  async #parseBoth(pair: FilePair): Promise<Sides<Syntax> | undefined> {
    const [before, after] = await Promise.all([
      this.#parse(pair.before, this.parsed.before),
      this.#parse(pair.after, this.parsed.after),
    ]);
    const { status } = pair.change;
    return (before || status === "A") && (after || status === "D") ? { before, after } : undefined;
  }

  async #parse(side: Side | undefined, parsed: Map<string, Syntax>): Promise<Syntax | undefined> {
    const language = side && languageOf(side.path);
    if (!language) return undefined;
    const { size = Infinity } = await side.glimpse() ?? {};
    if (size > LARGEST_SOURCE) return undefined;
    const [text, parse] = await Promise.all([side.text(), language.parser()]);
    const syntax = text === undefined ? undefined : parse(text, side.path);
    if (syntax) parsed.set(side.path, syntax);
    return syntax;
  }
}
