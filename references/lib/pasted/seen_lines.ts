import MarkdownIt, { type Token } from "markdown-it";

/** One line of text, or one row of a table, as a reader sees it. */
export interface Seen {
  /** Where it is in the source, counted from 1. */
  readonly line: number;
  readonly text: string;
  readonly cells?: readonly string[];
  readonly isHeading?: boolean;
}

export interface Page {
  readonly lines: readonly Seen[];
  /** Each code block whole, with the number of its first line. */
  readonly codeBlocks: readonly Seen[];
}

/** Renders Markdown as far as its text. Comments, link targets and tags are not seen. */
export function seenIn(source: string): Page {
  const lines: Seen[] = [];
  const codeBlocks: Seen[] = [];
  const add = (text: string, first: number, isHeading = false): void =>
    text.split("\n").forEach((text, at) => lines.push({ line: first + at, text, isHeading }));

  let row: { line: number; cells: string[] } | undefined;
  let previous = "";
  for (const token of new MarkdownIt({ html: true }).parse(source, {})) {
    const { type, content } = token;
    const line = (token.map?.[0] ?? 0) + 1;
    if (type === "fence" || type === "code_block") {
      const first = type === "fence" ? line + 1 : line;
      add(content, first);
      codeBlocks.push({ line: first, text: content });
    } else if (type === "html_block") add(withoutTags(content), line);
    else if (type === "tr_open") row = { line, cells: [] };
    else if (type === "inline" && row) row.cells.push(textOf(token).trim());
    else if (type === "inline") add(textOf(token), line, previous === "heading_open");
    else if (type === "tr_close" && row) {
      lines.push({ ...row, text: row.cells.join(" | ") });
      row = undefined;
    }
    previous = type;
  }
  return { lines: lines.filter(({ text }) => text.trim() !== ""), codeBlocks };
}

function textOf({ children }: Token): string {
  return (children ?? []).map(({ type, content }) => {
    if (type === "softbreak" || type === "hardbreak") return "\n";
    return type === "html_inline" || type === "image" ? "" : content;
  }).join("");
}

/** Keeps the line breaks, so that line numbers stay true. */
function withoutTags(html: string): string {
  return html.replace(/<!--[^]*?(?:-->|$)|<[^<>]*>/g, (tag) => tag.replace(/[^\n]/g, ""));
}
