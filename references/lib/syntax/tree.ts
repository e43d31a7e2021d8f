/** One side of a file as one tree of plain nodes, whichever parser read it. Lines count from 0. */
import { countBelow } from "../base/collections.ts";
import { lineEndsOf } from "../base/text.ts";

/** Offsets in a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

type Traits = Partial<Pick<Node, "field" | "isItem" | "isLayout" | "meaning" | "key">>;

const NO_CHILDREN: readonly Node[] = [];

/** A leaf's type is `word`, `sign`, `string` or `comment`. Any other type is its parser's own. */
export class Node implements Span {
  parent?: Node;
  /** The node's part in its parent, where the leaves do not show that: `test` in `for (;a;)`. */
  field = "";
  /** An item is a statement, a member or an entry: what an edit can be about. */
  isItem = false;
  /** Layout means nothing, as a last comma does. A branch that is layout only groups its children. */
  isLayout = false;
  /** One spelling for a value that has several, such as `'a'` and `"a"`. */
  meaning?: string;
  /** Where the node's name is written, if its parser knows. */
  key?: Span;
  #children: readonly Node[] | (() => Node[]);
  #ends?: number[];

  /** @param children A function is called when they are first needed, which for most is never. */
  constructor(
    readonly tree: Tree,
    readonly type: string,
    readonly start: number,
    readonly end: number,
    children?: () => Node[],
  ) {
    this.#children = children ?? NO_CHILDREN;
  }

  with(traits: Traits): Node {
    return Object.assign(this, traits);
  }

  get children(): readonly Node[] {
    if (typeof this.#children === "function") {
      // A copy has no room to spare, as a list that grew has.
      this.#children = this.#children().slice();
      for (const child of this.#children) child.parent = this;
    }
    return this.#children;
  }

  get isLeaf(): boolean {
    return this.#children === NO_CHILDREN;
  }

  get text(): string {
    return this.tree.text.slice(this.start, this.end);
  }

  /** The start of the node's text, on one line and without comments, for patterns to look at. */
  get code(): string {
    const { start, end } = this;
    return this.tree.code.slice(start, Math.min(end, start + 1000)).replace(/\s{2,}|[^\S ]/g, " ");
  }

  get line(): number {
    return this.tree.lineOf(this.start);
  }

  /** The node itself, and then each that holds it. */
  get lineage(): Node[] {
    const nodes: Node[] = [this];
    for (let above = this.parent; above; above = above.parent) nodes.push(above);
    return nodes;
  }

  /** The nearest items below the node, such as the statements of a function's body. */
  get items(): Node[] {
    return this.children.flatMap((child) => child.isItem ? child : child.items);
  }

  /** The children that reach into a span. */
  childrenIn({ start, end }: Span): Node[] {
    if (this.children.length < 20) {
      return this.children.filter((one) => one.end > start && one.start < end);
    }
    const ends = this.#ends ??= this.children.map(({ end }) => end);
    return this.children.slice(countBelow(ends, start + 1), countBelow(ends, end) + 1)
      .filter((child) => child.start < end);
  }

  leavesIn(span: Span = this, leaves: Node[] = []): Node[] {
    if (this.isLeaf) leaves.push(this);
    else for (const child of this.childrenIn(span)) child.leavesIn(span, leaves);
    return leaves;
  }

  /** Whether the node's text starts as a sticky pattern says. */
  startsLike(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    return pattern.test(this.tree.text);
  }
}

/** What a parser makes of a text. */
export interface Reading {
  /** The root's children. */
  nodes(): Node[];
  /** In the text's order, as all of these are. */
  readonly comments?: readonly Span[];
  readonly strings?: readonly Span[];
  readonly definitions?: readonly Definition[];
  readonly imports?: readonly ImportStatement[];
  /** The public top-level names. A name that starts with `*` stands for all of another module's. */
  readonly exports?: ReadonlySet<string>;
  /** The parser had to skip something, or forgave what the language would not. */
  readonly isBroken?: boolean;
  /** The slips that the parser mended, such as two statements on a line with nothing between. */
  readonly slips?: string;
  dispose?(): void;
}

export class Tree implements Disposable {
  root: Node;
  reading: Reading;
  readonly definitions: readonly Definition[];
  readonly imports: readonly ImportStatement[];
  readonly #read: (tree: Tree) => Reading;
  #code?: string;
  #lineEnds?: number[];
  #innermost?: Definition[];

  /** @param first Reads the text as `read` does, and more quickly. */
  constructor(
    readonly text: string,
    readonly path: string,
    read: (tree: Tree) => Reading,
    first = read,
  ) {
    this.#read = read;
    this.reading = first(this);
    this.root = new Node(this, "root", 0, text.length, this.reading.nodes);
    this.definitions = this.reading.definitions ?? [];
    this.imports = this.reading.imports ?? [];
  }

  /** The text with its comments blank, so that every offset holds. */
  get code(): string {
    return this.#code ??= blanked(this.text, this.reading.comments);
  }

  codeIn({ start, end }: Span): string {
    return this.code.slice(start, end);
  }

  lineOf(offset: number): number {
    return countBelow(this.#lineEnds ??= lineEndsOf(this.text), offset);
  }

  linesOf({ start, end }: Span): number[] {
    const [lines, last] = [[] as number[], this.lineOf(end - 1)];
    for (let line = this.lineOf(start); line <= last; line++) lines.push(line);
    return lines;
  }

  /** From one line to another, without the last line feed. */
  spanOf(first: number, last = first): Span {
    const [ends, { length }] = [this.#lineEnds ??= lineEndsOf(this.text), this.text];
    return { start: first > 0 ? (ends[first - 1] ?? length) + 1 : 0, end: ends[last] ?? length };
  }

  textOf(line: number): string {
    const { start, end } = this.spanOf(line);
    return this.text.slice(start, end);
  }

  /** The innermost definition that has a line, counting the comments above it. */
  definitionAt(line: number): Definition | undefined {
    if (!this.#innermost) {
      this.#innermost = Array<Definition>(this.lineOf(Infinity) + 1);
      for (const one of this.definitions) {
        this.#innermost.fill(one, this.lineOf(one.lead), this.lineOf(one.end - 1) + 1);
      }
    }
    return this.#innermost[line];
  }

  /** The innermost node that has a character. */
  nodeAt(offset: number): Node {
    const span = { start: offset, end: offset + 1 };
    let node = this.root;
    for (let inner; (inner = node.childrenIn(span)[0]);) node = inner;
    return node;
  }

  itemAt(offset: number): Node {
    return this.nodeAt(offset).lineage.find(({ isItem }) => isItem) ?? this.root;
  }

  [Symbol.dispose](): void {
    if (this.reading.dispose) this.#keepOutline(() => []);
  }

  /** Frees what the parser made, which is far larger than the text. To ask for a node parses again. */
  forgetNodes(): void {
    this.#keepOutline(() => (this.reading = this.#read(this)).nodes());
  }

  #keepOutline(nodes: () => Node[]): void {
    const { dispose, comments, exports, isBroken, slips, definitions } = this.reading;
    dispose?.();
    this.reading = { comments, exports, isBroken, slips, definitions, nodes };
    this.root = new Node(this, "root", 0, this.text.length, nodes);
  }
}

/** A text with spaces in place of some spans. Every offset and every line's number holds. */
export function blanked(text: string, spans: readonly Span[] = []): string {
  let [result, at] = ["", 0];
  for (const { start, end } of spans) {
    if (start < at) continue;
    result += text.slice(at, start) + text.slice(start, end).replace(/[^\n]+/g, spaces);
    at = end;
  }
  return result + text.slice(at);
}

function spaces({ length }: string): string {
  return " ".repeat(length);
}

/** Whether only white space stands before an offset on its line. */
export function opensLine(text: string, at: number): boolean {
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  return at === 0 || text[at - 1] === "\n" || text[at - 1] === "\ufeff";
}

/** By character code. All that is not ASCII counts as a letter. */
const STARTS_WORD = [...Array(128).keys()].map((code) => /[\w$]/.test(String.fromCharCode(code)));

/** A leaf for a token that is no string and no comment. */
export function tokenAt(tree: Tree, start: number, end: number): Node {
  const isWord = STARTS_WORD[tree.text.charCodeAt(start)] ?? true;
  return new Node(tree, isWord ? "word" : "sign", start, end);
}

/**
 * One spelling for a string whose two kinds of quote mean the same.
 *
 * ```ts
 * assert.equal(requoted(`B'it\\'s'`), requoted(`b"it's"`));
 * ```
 */
export function requoted(literal: string): string {
  const [, prefix = "", , inside] = /^([a-z]*)("""|'''|"|')([^]*)\2$/i.exec(literal) ?? [];
  if (inside === undefined) return literal;
  const unescaped = /r/i.test(prefix) ? inside : inside.replace(/\\(["'])|(\\[^])/g, "$1$2");
  return `${prefix.toLowerCase()}"${unescaped}"`;
}

// What a file of code defines and imports. Its parser finds these, and they point into its tree.

export const DEFINITION_KINDS = [
  "function",
  "method",
  "class",
  "type",
  "constant",
  "variable",
  "field",
  "module",
  // A test, or a group of them, that is a call with a title. Other tests are functions.
  "test",
  "suite",
] as const;

export type DefinitionKind = typeof DEFINITION_KINDS[number];

/** What a test runner makes of a definition. A `test` is one, and a `fixture` none, by any name. */
export type Mark = "test" | "fixture" | "skip" | "skip_if" | "focus";

/** The offset at which each mark is written. */
export type Marks = Readonly<Partial<Record<Mark, number>>>;

/** Something with a name, at the top of a file or in a class or module, and not in a function. */
export interface Definition extends Span {
  readonly name: string;
  readonly kind: DefinitionKind;
  /** The qualified name of the class, type or module that holds the definition. */
  readonly owner?: string;
  /** By the definition's own modifiers or name, whatever its owner's are. */
  readonly isPublic?: boolean;
  /** Offered whichever module holds it, as a Rust `#[macro_export]` is. */
  readonly isGlobal?: boolean;
  /** Inside a source file's own tests, such as Rust's `mod tests`. */
  readonly forTests?: boolean;
  /** Other files may define the name too, as they may a Ruby module or a partial class. */
  readonly isReopened?: boolean;
  readonly marks?: Marks;
  /** The conditions that the definition stands under, such as an `if` or a `#[cfg]`, as text. */
  readonly conditions?: string;
  /** All that comes after the attributes, and before the body or the value. */
  readonly signature: Span;
  /** Where the comments and attributes directly above start. With none, this is `start`. */
  readonly lead: number;
}

/** An import that binds names, and so does not depend on its place among the others. */
export interface ImportStatement extends Span {
  readonly bindings: readonly Binding[];
  readonly lead: number;
}

export interface Binding extends Pick<Definition, "name" | "conditions"> {
  /** The module and the name in it, written as a path: `../helpers/flash`. */
  readonly origin: string;
  /** All that the statement says of this name, however it is laid out. */
  readonly key: string;
}

/** `Class.method`, or a top-level definition's own name. */
export function qualifiedName({ owner, name }: Pick<Definition, "owner" | "name">): string {
  return owner ? `${owner}.${name}` : name;
}

const TO_NEXT_LINE = /[ \t\r]*\n?[ \t]*/y;

/**
 * Makes a function that says where the comments and attributes directly above an offset start. A
 * blank line ends them, and so does a comment that follows code on its own line.
 *
 * @param leaders In the text's order.
 */
export function leadFinder(text: string, leaders: readonly Span[]): (start: number) => number {
  const leads = new Map<number, number>();
  for (const { start, end } of leaders) {
    const lead = leads.get(start) ?? (opensLine(text, start) ? start : undefined);
    // Some grammars count a comment's line ending as part of it.
    TO_NEXT_LINE.lastIndex = text[end - 1] === "\n" ? end - 1 : end;
    if (lead !== undefined && TO_NEXT_LINE.test(text)) leads.set(TO_NEXT_LINE.lastIndex, lead);
  }
  return (start) => leads.get(start) ?? start;
}

/** Whether code spells a name anywhere but in its imports. */
export function isNamed({ code, imports }: Tree, name: string): boolean {
  const word = RegExp.escape(name.slice(0, 1000)); // A pattern's length has a limit.
  const uses = code.matchAll(new RegExp(`(?<![\\w$])${word}(?![\\w$])`, "g"));
  return uses.some(({ index }) => !imports.some(({ start, end }) => start <= index && index < end));
}
