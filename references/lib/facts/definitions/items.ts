/** A file's definitions by name, in a form that can be compared across a change. */
import type { SideName } from "../../base/sides.ts";
import { WORDS } from "../../base/text.ts";
import { type Definition, type Mark, qualifiedName } from "../../syntax/syntax.ts";
import type { Account } from "../causes/account.ts";

const MEMBERS_OR_WORDS = new RegExp(String.raw`(?:(?<!self)\.)?${WORDS.source}`, "gu");

/** All that one side of a file defines under one qualified name. Overloads count as one. */
export class Item {
  readonly members: Item[] = [];

  #ownText?: string;
  #phrases?: Set<string>;

  constructor(
    readonly account: Account,
    readonly side: SideName,
    readonly name: string,
    readonly overloads: readonly [Definition, ...Definition[]],
    readonly owner?: Item,
  ) {
    owner?.members.push(this);
  }

  /** Apart from blank lines, and from members: an edit to a method is not also one to its class. */
  isWrittenLike(other: Item): boolean {
    const isPlain = this.members.length + other.members.length === 0;
    return isPlain && this.#withoutMembers() === other.#withoutMembers() ||
      this.#tidied() === other.#tidied();
  }

  /** Each pair of words that follow one another in it, leaving out its name. */
  phrases(): Set<string> {
    if (this.#phrases) return this.#phrases;
    const { name, start, end, kind } = this.definition;
    const text = this.text.slice(start, end);
    const nameless = kind === "test" || kind === "suite" ? text.replace(name, "") : text;
    const words = (nameless.match(MEMBERS_OR_WORDS) ?? []).filter((word) => word !== name);
    return this.#phrases = new Set(words.map((word, at) => `${words[at - 1]} ${word}`));
  }

  #tidied(): string {
    return this.#ownText ??= this.#withoutMembers().split("\n").map((line) => line.trimEnd())
      .filter((line) => /[^\s,;]/.test(line)).join("\n");
  }

  #withoutMembers(): string {
    const inner = this.members.flatMap(({ overloads }) => overloads).sort((a, b) =>
      a.start - b.start
    );
    return this.overloads.map(({ lead, end }) => {
      let [own, at] = ["", lead];
      for (const member of inner) {
        if (member.start < at || member.end > end) continue;
        [own, at] = [own + this.text.slice(at, member.lead), member.end];
      }
      return `${own}${this.text.slice(at, end)}\n`;
    }).join("");
  }

  get definition(): Definition {
    return this.overloads[0];
  }

  get path(): string {
    return this.account.file[this.side]?.path ?? "";
  }

  get text(): string {
    return this.account.outline[this.side]?.syntax.text ?? "";
  }

  get depth(): number {
    return this.owner ? this.owner.depth + 1 : Number(this.definition.owner !== undefined);
  }

  /** Its own and its owners'. */
  get marks(): Mark[] {
    return [...this.overloads.flatMap(({ marks = [] }) => marks), ...this.owner?.marks ?? []];
  }

  get isTest(): boolean {
    const { kind, name, marks } = this.definition;
    const { kind: ofFile, language } = this.account.file;
    if (kind !== "function" && kind !== "method") return kind === "test";
    return Boolean(
      marks?.includes("test") || ofFile === "tests" && language?.testNames?.test(name),
    );
  }
}

/** By qualified name, in the file's order. */
export function itemsIn(account: Account, side: SideName): Map<string, Item> {
  const definitions = account.outline[side]?.syntax.definitions() ?? [];
  const items = new Map<string, Item>();
  for (const [name, [first, ...others]] of Map.groupBy(definitions, qualifiedName)) {
    if (!first) continue;
    const owner = first.owner === undefined ? undefined : items.get(first.owner);
    items.set(name, new Item(account, side, name, [first, ...others], owner));
  }
  return items;
}
