/** A file's definitions by name, in a form that can be compared across a change. */
import { countBelow } from "../base/lists.ts";
import type { SideName } from "../base/sides.ts";
import { WORDS } from "../base/text.ts";
import { languageOf } from "../syntax/languages.ts";
import {
  type Definition,
  type Marks,
  qualifiedName,
  type Span,
  type Tree,
} from "../syntax/tree.ts";
import type { ChangedFile } from "./changed_file.ts";

const MEMBERS_OR_WORDS = new RegExp(String.raw`(?:(?<!self)\.)?${WORDS.source}`, "gu");

/** All that one side of a file defines under one qualified name. Overloads count as one. */
export class DefinedName {
  readonly members: DefinedName[] = [];
  readonly overloads: Definition[];
  #phrases?: Set<string>;
  #starts?: number[];

  constructor(
    readonly file: ChangedFile,
    readonly side: SideName,
    readonly tree: Tree,
    readonly name: string,
    readonly definition: Definition,
    readonly owner?: DefinedName,
  ) {
    this.overloads = [definition];
    owner?.members.push(this);
  }

  /** The lines that are its own and no member's: an edit to a method is not one to its class. */
  get lines(): number[] {
    return this.overloads.flatMap((one) =>
      this.tree.linesOf({ start: one.lead, end: one.end }).filter((line) =>
        !`${this.tree.definitionAt(line)?.owner}.`.startsWith(`${this.name}.`)
      )
    );
  }

  /** Whether the signature of one of the overloads starts in a span. */
  hasSignatureIn({ start, end }: Span): boolean {
    this.#starts ??= this.overloads.map(({ signature }) => signature.start).sort((a, b) => a - b);
    return countBelow(this.#starts, end) > countBelow(this.#starts, start);
  }

  /** Apart from blank lines and from members. */
  isWrittenLike(other: DefinedName): boolean {
    const whole = ({ tree, overloads }: DefinedName): string =>
      overloads.map(({ lead, end }) => tree.text.slice(lead, end)).join();
    const own = ({ tree, lines }: DefinedName): string =>
      lines.map((line) => tree.textOf(line).trimEnd()).filter((text) => /[^\s,;]/.test(text))
        .join();
    const [old, now] = [whole(this), whole(other)];
    const hasMembers = this.members.length + other.members.length > 0;
    const mayBe = hasMembers || old.replace(/[\s,;]+/g, "") === now.replace(/[\s,;]+/g, "");
    return old === now || mayBe && own(this) === own(other);
  }

  /** Each pair of words that follow one another in the definition, leaving out its name. */
  get phrases(): Set<string> {
    if (this.#phrases) return this.#phrases;
    const { name, start, end, kind } = this.definition;
    const text = this.tree.text.slice(start, end);
    const nameless = kind === "test" || kind === "suite" ? text.replace(name, "") : text;
    const words = (nameless.match(MEMBERS_OR_WORDS) ?? []).filter((word) => word !== name);
    return this.#phrases = new Set(words.map((word, at) => `${words[at - 1]} ${word}`));
  }

  /** The line of the signature, and not of a comment or an attribute above it. */
  get line(): number {
    return firstLine(this.tree, this.definition);
  }

  get depth(): number {
    return this.owner ? this.owner.depth + 1 : Number(this.definition.owner !== undefined);
  }

  /** The definition's own marks, and its owners'. */
  get marks(): Marks {
    return Object.assign({}, this.owner?.marks, ...this.overloads.map(({ marks }) => marks));
  }

  get isTest(): boolean {
    const { kind, name, isPublic, marks = {} } = this.definition;
    if (kind !== "function" && kind !== "method") return kind === "test";
    if ("fixture" in marks) return false;
    const { testNames, testFiles } = this.file.language ?? languageOf(this.tree.path) ?? {};
    // A class's tests may be inherited by one in another file.
    const isCollected = testFiles?.test(this.tree.path) ||
      kind === "method" && this.file.kind === "tests";
    return "test" in marks ||
      Boolean(isPublic && ("test" in this.marks || isCollected && testNames?.test(name)));
  }
}

/** By qualified name, in the file's order. */
export function namesIn(file: ChangedFile, side: SideName, tree = file.trees[side]) {
  const names = new Map<string, DefinedName>();
  if (!tree) return names;
  for (const one of tree.definitions) {
    const [name, owner] = [qualifiedName(one), names.get(one.owner ?? "")];
    if (names.has(name)) names.get(name)?.overloads.push(one);
    else names.set(name, new DefinedName(file, side, tree, name, one, owner));
  }
  return names;
}

export function firstLine(tree: Tree, { signature: { start, end } }: Definition): number {
  return tree.lineOf(start + Math.max(0, tree.text.slice(start, end).search(/\S/)));
}
