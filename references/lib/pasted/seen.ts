/** Renders Markdown as far as its text. Comments, link targets and tags are not seen. */
import MarkdownIt, { type Token } from "markdown-it";
import { countBelow } from "../base/collections.ts";

/** What `--into` puts round a recap. */
export const START = "<!-- diff-recap:start -->";
export const END = "<!-- diff-recap:end -->";

/** Some text as a reader sees it, and as it was written. */
export interface Inline {
  readonly text: string;
  readonly source: string;
}

/** One line of text, or one row of a table. */
export interface SeenLine extends Inline {
  /** The first and the last line of the source, counted from 1. */
  readonly line: number;
  readonly end: number;
  readonly cells?: readonly Inline[];
  /** The line on which the table or the code block starts. */
  readonly block?: number;
  readonly isListed: boolean;
  /** The pair of markers that the line stands between, from 1. */
  readonly markers?: number;
  /** Whether the line takes a click to see. */
  readonly isCollapsed: boolean;
  /** The depth of the quotations round the line. */
  readonly quotes: number;
}

/** Twice the longest path that Linux takes, escaped, and the longest label. */
const LONGEST_LINE = /^(.{50000}).+/gm;
/** More than any recap has, and few enough to keep a wide table cheap. */
const MOST = { cells: 6, nesting: 3 };

export const FENCE = /^[\s>]*(?:```|~~~)[`~]*\w*\s*$/;
const HEADLINE = /^[^\S\r\n]*## [\d,]+ files? · /m;
const HAS_MARKUP = /^[^\S\r\n]*(?:```|\|.*\bLines\b)/m;
const OF_A_RECAP = /^[^\S\r\n]*(?:Trust: |Σ rows|range: |## [\d,]+ files? · )| · Trust: /m;

export const markdown = new MarkdownIt({ html: true });
/** Each open bracket costs the inline parser a search as deep as its nesting may go. */
const inlineParser = new MarkdownIt({ html: true, maxNesting: 10 });

/** A text, as a reader sees it. */
export class SeenText {
  readonly lines: SeenLine[] = [];
  /** Each code block whole, with the number of its first line. */
  readonly codeBlocks: { readonly line: number; readonly text: string }[] = [];
  #quotes = 0;
  #details = 0;
  /** For each open list item, whether it is one to a recap: one that holds a whole recap is not. */
  #items: boolean[] = [];
  #markers = { count: 0, isOpen: false };

  constructor(source: string) {
    this.#read(source.replace(LONGEST_LINE, "$1"), 0, 0);
  }

  #read(source: string, linesAbove: number, nesting: number): void {
    const lines = unwrapped(source.replace(/\r\n?/g, "\n"));
    let [block, cells]: [number, string[] | undefined] = [0, undefined];
    const holders = itemsHoldingARecap(lines);
    let line = 0;
    eachBlock(lines.join("\n"), ({ type, content, map, nesting: step }) => {
      if (map && !cells) line = linesAbove + map[0] + 1;
      if (type.startsWith("blockquote_")) this.#quotes += step;
      else if (type === "list_item_open") this.#items.push(!holders.has(line - linesAbove - 1));
      else if (type === "list_item_close") this.#items.pop();
      else if (type === "fence") this.#code(content, line, line + 1, nesting);
      else if (type === "code_block") this.#code(content, line, line, nesting);
      else if (type === "html_block") this.#html(content, line);
      else if (type === "table_open") block = line;
      else if (type === "tr_open") cells = [];
      else if (type === "inline") cells ? cells.push(content) : this.#paragraph(content, line);
      else if (type === "tr_close" && cells) {
        this.#row(cells, lines[line - linesAbove - 1]?.replace(/^[\s>]+/, "") ?? "", line, block);
        cells = undefined;
      }
    });
  }

  #add(seen: Inline & Pick<SeenLine, "line"> & Partial<SeenLine>): void {
    const setting = {
      end: seen.line,
      quotes: this.#quotes,
      isListed: this.#items.includes(true),
      markers: this.#markers.isOpen ? this.#markers.count : undefined,
      isCollapsed: this.#details > 0,
    };
    const text = plainSpaces(seen.text);
    if (text) this.lines.push({ ...setting, ...seen, text });
  }

  #row(sources: readonly string[], source: string, line: number, block: number): void {
    // A pipe that was typed into the last cell hides what follows it, which is still somebody's.
    const hidden = source.trim().replace(/\|$/, "").split(/(?<!\\)\|/).slice(sources.length + 1);
    const cells = sources.slice(0, MOST.cells).map((cell, at) => ({
      text: plainSpaces(rendered(cell)),
      source: at === sources.length - 1 ? [cell, ...hidden].join(" |").trim() : cell,
    }));
    const text = cells.map(({ text }) => text).filter(Boolean).join(" | ");
    this.#add({ text, source, cells, line, block, end: line + Number(line === block) });
  }

  #code(content: string, block: number, line: number, nesting: number): void {
    this.codeBlocks.push({ line, text: content });
    const isOfARecap = OF_A_RECAP.test(content);
    // A whole recap that was indented or fenced is Markdown still.
    if (isOfARecap && HAS_MARKUP.test(content) && nesting < MOST.nesting) {
      return this.#read(content, line - 1, nesting + 1);
    }
    const quotes = this.#quotes + Number(!isOfARecap);
    content.split("\n").forEach((text, at) =>
      this.#add({ text, source: text, line: line + at, block, quotes, isListed: false })
    );
  }

  #html(content: string, line: number): void {
    if (content.includes(START)) this.#markers = { count: this.#markers.count + 1, isOpen: true };
    if (content.includes(END)) this.#markers.isOpen = false;
    const count = (tag: string): number => content.split(tag).length - 1;
    this.#details += count("<details");
    const sources = content.split("\n");
    withoutTags(content).split("\n").forEach((text, at) =>
      this.#add({ text, source: sources[at] ?? "", line: line + at })
    );
    this.#details = Math.max(0, this.#details - count("</details"));
  }

  #paragraph(paragraph: string, line: number): void {
    const seen = (source: string): Inline => ({ source, text: rendered(source.trim()) });
    const bare = (parts: Inline[]): string =>
      parts.map(({ text }) => text).join("").replace(/\s/g, "");
    const whole = [seen(paragraph)];
    const pieces = this.#items.includes(true) ? [] : rejoined(paragraph);
    // A cut inside a comment or a link's title would bring to light what no reader sees.
    const cut = pieces.length > 1 ? pieces.map(seen) : whole;
    for (const { text, source } of bare(cut) === bare(whole) ? cut : whole) {
      const end = line + source.trimEnd().split("\n").length - 1;
      this.#add({ text, source: source.trim().replace(/(?<!\s)\s*\n\s*/g, " "), line, end });
      line = end + Number(source.endsWith("\n"));
    }
  }
}

/** A runner's report has no full stops, and starts each line with a sign such as `✓`. */
const SENTENCE_END = /(?<=[.!?;])\s+| (?=[✓✔✗✘↓○])/;

/** The sentences in sight outside a text's markers. There is no answer where it has no prose. */
export function sentencesIn(text: string): string[] | undefined {
  const prose = new SeenText(text).lines.filter(({ markers }) => !markers);
  if (prose.length === 0) return undefined;
  return prose.flatMap(({ text, isCollapsed }) => isCollapsed ? [] : text.split(SENTENCE_END));
}

const INDENTED_TRAILER = /^>* {2}.*Trust: [◆◌]/;

/** The first lines, from 0, of the list items that a recap was indented under. */
function itemsHoldingARecap(lines: readonly string[]): Set<number> {
  const trailers = lines.flatMap((line, at) => INDENTED_TRAILER.test(line) ? at : []);
  // An item's end is written into its map only once the item has closed.
  const items: [number, number][] = [];
  if (trailers.length > 0) {
    eachBlock(lines.join("\n"), ({ type, map }) => {
      if (type === "list_item_open" && map) items.push(map);
    });
  }
  const holding = items.filter(([top, end]) =>
    countBelow(trailers, end) > countBelow(trailers, top)
  );
  return new Set(holding.map(([first]) => first));
}

/** Counts are held together by no-break spaces. A name's own are always escaped. */
function plainSpaces(text: string): string {
  return text.replaceAll("\xa0", " ").trim();
}

/** Hands over each block token once it is whole. Kept, they would take 250 times the text's room. */
function eachBlock(source: string, take: (token: Token) => void): void {
  let last: Token | undefined;
  const push = (token?: Token): number => {
    if (last) take(last);
    last = token;
    return 0;
  };
  markdown.block.parse(source, markdown, {}, Object.assign([], { push }));
  push();
}

/** Drops a fence or a tag that was put round a recap, since the recap's own fence would end it. */
function unwrapped(source: string): string[] {
  const lines = source.split("\n");
  if (!HEADLINE.test(source)) return lines;
  let left = 100;
  eachBlock(source, ({ type, content, map }) => {
    const isFence = type === "fence" && !content.includes("Trust: ");
    const isTag = type === "html_block" && /^\s*<\w(?!.*<!--)/.test(content);
    if (!map || !(isFence || isTag) || !HEADLINE.test(content) || left-- <= 0) return;
    lines[map[0]] = "";
    const trailer = lines.findIndex((line, at) => at > map[0] && line.includes("Trust: "));
    const closer = lines.findIndex((line, at) => at > trailer && FENCE.test(line));
    if (isFence && trailer > 0 && closer > 0) lines[closer] = "";
  });
  return lines;
}

const STRIKE = /^<\/?(?:s|del|strike)\b/i;

/** The text of some inline Markdown. */
export function rendered(source: string): string {
  if (source.length > 100_000 || !/[\\`*_~[<&\n]/.test(source)) return source;
  return (inlineParser.parseInline(source, {})[0]?.children ?? []).map(({ type, content }) => {
    if (type.endsWith("break")) return " ";
    // What is struck through no longer says the same.
    if (type.startsWith("s_") || type === "html_inline" && STRIKE.test(content)) return "~~";
    return type === "html_inline" || type === "image" ? "" : content;
  }).join("");
}

/** Keeps the line breaks, so that line numbers stay true. */
function withoutTags(html: string): string {
  const leftOf = (tag: string): string => STRIKE.test(tag) ? "~~" : tag.replace(/[^\n]/g, "");
  return html.replace(/<!--[^]*?(?:-->|$)|<[^<>]*>/g, leftOf);
}

const SIZE = String.raw`(?:## )?[\d,]+\sfiles?\s·\s\+[\d,]+\s/\s[−-][\d,]+`;
const WHOLE_HEADLINE = String.raw`${SIZE}(?:\s·\s[*\d,]+\s(?:lines?\sto\sread\**|[a-z]{5,}))*`;
/** Only a row of the text has two spaces together. */
const ROW = String.raw`\S {2,}\S`;
const STRONG = String.raw`\*\*[^]+\*\*`;

const OPENS = new RegExp(
  `^(?:<sub>|\`?(?:(?:range|only|note|partial|Trust|Intent|→ Next): |Σ rows|[│┌└]|${SIZE}))` +
    `|^${STRONG}(?:$| · \\+\\d)|${ROW}`,
);
const IS_OVER = new RegExp(
  `^(?:${WHOLE_HEADLINE}|${STRONG})$|(?:</sub>|diff-recap \\d\\S*)$|${ROW}`,
);
/** Longer than any wrapped line of the frame, and short enough to test again at each break. */
const LONGEST_OVER = 2000;

/**
 * A paragraph's source, cut where one line of a recap ends and the next begins. A formatter's
 * wrapping breaks those lines, and runs paragraphs together.
 */
function rejoined(paragraph: string): string[] {
  const pieces: string[] = [];
  let previous = "";
  for (const source of paragraph.split(/(?<=\n)|(?<!·)(?= Trust: [◆◌]{3} )/)) {
    const [line, last] = [source.trim(), pieces.at(-1)];
    const stands = OPENS.test(line) ||
      IS_OVER.test(last && last.length < LONGEST_OVER ? last.trim() : previous);
    if (last && (previous.endsWith("·") || line.startsWith("·") || !stands)) {
      pieces[pieces.length - 1] += source;
    } else pieces.push(source);
    previous = line;
  }
  return pieces;
}
