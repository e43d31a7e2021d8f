/** Renders Markdown as far as its text. Comments, link targets and tags are not seen. */
import MarkdownIt, { type Token } from "markdown-it";
import { ticked } from "../../base/text.ts";
import { END, START } from "../markers.ts";
import { rejoined } from "./rejoined.ts";

/** One line of text, or one row of a table, as a reader sees it. */
export interface Seen {
  /** Where it is in the source, counted from 1. */
  readonly line: number;
  readonly text: string;
  readonly cells?: readonly string[];
  /** The text, or each cell, with backticks round its code. */
  readonly ticked?: readonly string[];
  readonly isHeading?: boolean;
  readonly isStrong?: boolean;
  /** How deep in quotations it is, and whether it is between the markers. */
  readonly setting?: string;
}

export interface Page {
  readonly lines: readonly Seen[];
  /** Each code block whole, with the number of its first line. */
  readonly codeBlocks: readonly Seen[];
}

/** Twice the longest path that Linux takes, escaped, and the longest label. */
export const LONGEST_LINE = 50_000;
/** More than any recap has, and few enough to keep a wide table cheap. */
const MOST = { cells: 6, nesting: 3 };

const HEADLINE = /^\s*## [\d,]+ files? · /m;
const FENCE = /^\s*```+\s*$/m;
const HAS_MARKUP = /^\s*(?:```|\|.*\bLines\b)/m;
const OF_A_RECAP = /^\s*(?:Trust: |Σ rows|range: |## [\d,]+ files? · )/m;

const markdown = new MarkdownIt({ html: true });

export function seenIn(source: string): Page {
  const page = new Reader();
  page.read(source.replace(/^.{50001,}/gm, (line) => line.slice(0, LONGEST_LINE + 1)), 0, 0);
  return page;
}

class Reader implements Page {
  readonly lines: Seen[] = [];
  readonly codeBlocks: Seen[] = [];
  #quotes = 0;
  #isMarked = false;

  read(source: string, linesAbove: number, nesting: number): void {
    let row: { line: number; cells: Inline[] } | undefined;
    let previous = "";
    eachBlock(unwrapped(source), ({ type, content, map }) => {
      const line = linesAbove + (map?.[0] ?? 0) + 1;
      if (type === "fence") this.#code(content, line + 1, nesting);
      else if (type === "code_block") this.#code(content, line, nesting);
      else if (type === "html_block") this.#html(content, line);
      else if (type.startsWith("blockquote")) this.#quotes += type.endsWith("open") ? 1 : -1;
      else if (type === "tr_open") row = { line, cells: [] };
      else if (type === "inline" && !row) {
        this.#paragraph(inlineOf(content), line, previous === "heading_open");
      } else if (type === "inline" && row && row.cells.length < MOST.cells) {
        row.cells.push(inlineOf(content));
      } else if (type === "tr_close" && row) {
        const cells = row.cells.map(({ text }) => text.trim());
        this.#add({
          line: row.line,
          text: cells.join(" | "),
          cells,
          ticked: row.cells.map(({ ticked }) => ticked.trim()),
        });
        row = undefined;
      }
      previous = type;
    });
  }

  #add(seen: Seen, quotes = this.#quotes): void {
    if (seen.text.trim()) {
      this.lines.push({ ...seen, setting: quotes + (this.#isMarked ? "+" : "") });
    }
  }

  #code(content: string, line: number, nesting: number): void {
    this.codeBlocks.push({ line, text: content });
    const isOfARecap = OF_A_RECAP.test(content) || content.includes(" · Trust: ");
    // A whole recap that was indented or fenced is Markdown still.
    if (isOfARecap && HAS_MARKUP.test(content) && nesting < MOST.nesting) {
      return this.read(content, line - 1, nesting + 1);
    }
    content.split("\n").forEach((text, at) =>
      this.#add({ line: line + at, text }, this.#quotes + Number(!isOfARecap))
    );
  }

  #html(content: string, line: number): void {
    if (content.includes(START)) this.#isMarked = true;
    if (content.includes(END)) this.#isMarked = false;
    withoutTags(content).split("\n").forEach((text, at) => this.#add({ line: line + at, text }));
  }

  #paragraph({ text, ticked, isStrong }: Inline, line: number, isHeading: boolean): void {
    const [plain = [], spoken = []] = [text, ticked].map(rejoined);
    plain.forEach(({ text, linesDown }, at) =>
      this.#add({
        line: line + linesDown,
        text,
        ticked: [spoken[at]?.text ?? text],
        isHeading,
        isStrong: isStrong && at === 0,
      })
    );
  }
}

/** Hands over each block token once it is whole. Kept, they would take 250 times the text's room. */
function eachBlock(source: string, take: (token: Token) => void): void {
  let last: Token | undefined;
  const push = (token?: Token): number => {
    if (last) take(last);
    last = token;
    return 0;
  };
  markdown.block.parse(source.replace(/\r\n?/g, "\n"), markdown, {}, Object.assign([], { push }));
  push();
}

/** Drops a fence or a tag that was put round a recap, since the recap's own fence would end it. */
function unwrapped(source: string): string {
  const wrappers: { at: number; isFence: boolean }[] = [];
  if (!HEADLINE.test(source)) return source;
  eachBlock(source, ({ type, content, map }) => {
    const isFence = type === "fence" && !content.includes("Trust: ");
    const isTag = type === "html_block" && /^\s*<\w(?!.*<!--)/.test(content);
    if (map && (isFence || isTag) && HEADLINE.test(content)) wrappers.push({ at: map[0], isFence });
  });
  if (wrappers.length === 0) return source;

  const lines = source.split(/\r\n?|\n/);
  for (const { at, isFence } of wrappers.slice(0, 100)) {
    lines[at] = "";
    const trailer = lines.findIndex((line, other) => other > at && line.includes("Trust: "));
    const closer = lines.findIndex((line, other) => other > trailer && FENCE.test(line));
    if (isFence && trailer > 0 && closer > 0) lines[closer] = "";
  }
  return lines.join("\n");
}

interface Inline {
  readonly text: string;
  readonly ticked: string;
  readonly isStrong: boolean;
}

const STRIKE = /^<\/?(?:s|del|strike)\b/i;

function inlineOf(source: string): Inline {
  const isPlain = source.length > LONGEST_LINE * 2 || !/[\\`*_~[<&\n]/.test(source);
  if (isPlain) return { text: source, ticked: source, isStrong: false };
  const tokens: Pick<Token, "type" | "content">[] = [];
  for (const { type, content } of markdown.parseInline(source, {})[0]?.children ?? []) {
    const [head, gap] = tokens.slice(-2);
    // A long code span is written in pieces, with places to break between them.
    if (type === "code_inline" && head?.type === type && gap?.content === "<wbr>") {
      tokens.splice(-2, 2, { type, content: head.content + content });
    } else tokens.push({ type, content });
  }
  const textOf = (code: (text: string) => string): string =>
    tokens.map(({ type, content }) => {
      if (type === "softbreak" || type === "hardbreak") return "\n";
      // What is struck through no longer says the same.
      if (type.startsWith("s_") || type === "html_inline" && STRIKE.test(content)) return "~~";
      if (type === "html_inline" || type === "image") return "";
      return type === "code_inline" ? code(content) : content;
    }).join("");
  return { text: textOf(String), ticked: textOf(ticked), isStrong: /^(?:\*\*|__)/.test(source) };
}

/** Keeps the line breaks, so that line numbers stay true. */
function withoutTags(html: string): string {
  return html.replace(
    /<!--[^]*?(?:-->|$)|<[^<>]*>/g,
    (tag) => STRIKE.test(tag) ? "~~" : tag.replace(/[^\n]/g, ""),
  );
}
