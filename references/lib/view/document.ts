/** What a face for people is given: what to show, with no word on how it looks. */
import type { Linker } from "./permalinks.ts";
import type { Section } from "./table.ts";

/** A piece of text. Its role tells a face how far to guard it. */
export interface Span {
  /** The product's own wording; anybody else's, where backticks mark names; or an exact path. */
  readonly role: "own" | "words" | "code";
  readonly text: string;
  readonly strong?: boolean;
  readonly href?: string;
}

export type Text = readonly Span[];

export const own = (text: string): Span => ({ role: "own", text });
export const words = (text: string): Span => ({ role: "words", text });
export const code = (text: string): Span => ({ role: "code", text });
export const strong = (span: Span): Span => ({ ...span, strong: true });

/** A name among words, as CommonMark reads one. */
export const CODE_SPAN = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g;

/** What a code span shows. */
export function spanText(span: string): string {
  const inside = span.replace(/^(`+)(.*)\1$/s, "$2");
  return /^ .*[^ ].* $/s.test(inside) ? inside.slice(1, -1) : inside;
}

export function plain(text: Text): string {
  return text.reduce((joined, span) => joined + span.text, "");
}

export interface Paragraph {
  readonly type: "headline" | "body" | "note" | "small";
  readonly text: Text;
}

export interface Bullets {
  readonly type: "bullets";
  readonly lead?: string;
  readonly items: readonly Text[];
}

/** The tool's own talk, which ends a recap in small type. */
export interface Footer {
  readonly type: "footer";
  readonly notes: readonly Text[];
  readonly lines: readonly Text[];
  readonly trailer: Text;
}

/** The range's commits. A pull request has its own list of them, so only text shows this. */
export interface Log {
  readonly type: "log";
  readonly title: string;
  readonly subjects: readonly string[];
}

export interface List {
  readonly type: "list";
  readonly title: string;
  readonly items: readonly { readonly subject: Text; readonly detail: Text }[];
}

/** A part that a reader may pass over. A face that can collapse it does. */
export interface Aside {
  readonly type: "aside";
  readonly title: string;
  readonly blocks: readonly Block[];
}

export interface Table {
  readonly type: "table";
  readonly columns: readonly string[];
  readonly rows: readonly { readonly cells: readonly Text[]; readonly context: Text }[];
}

/** The table of files and their counts, under their groups. */
export interface Ledger {
  readonly type: "ledger";
  readonly sections: readonly Section[];
  /** What stands for the table, in a face that puts a long one away. */
  readonly caption?: string;
  /** Whether each row says how much of it is to read. */
  readonly showsReading: boolean;
  /** Follows a rule's label where others were written. */
  readonly ruleMark: string;
  readonly link?: Linker;
}

/** What stands in for a headline where there is nothing to count. */
export interface Card {
  readonly type: "card";
  readonly lines: readonly string[];
}

export type Block = Paragraph | Bullets | Log | List | Aside | Table | Ledger | Card | Footer;

export type Document = readonly Block[];
