/** `PROGRESS.md`: free-form Markdown, in arcs. */
import MarkdownIt, { type Token } from "markdown-it";
import { oneLine } from "../../base/text.ts";
import { ambiguousDateIn, dateIn } from "./dates.ts";

export interface ArcItem {
  readonly text: string;
  readonly line: number;
  readonly status: "done" | "open" | "in progress" | "noted";
}

export interface Arc {
  readonly title: string;
  readonly line: number;
  readonly date?: string;
  /** Its list items; or its paragraphs, where it has no list. */
  readonly items: readonly ArcItem[];
  /** Those of the items that are unchecked, marked TODO, or in progress. */
  readonly open: readonly ArcItem[];
  /** Why this may not be the latest arc. */
  readonly doubts: readonly string[];
}

interface Block {
  readonly text: string;
  readonly line: number;
  /** `h1` to `h6`, `li` or `p`. */
  readonly tag: string;
}

/** Some people append and some put the newest on top, so dates decide; with none, the last. */
export function latestArc(source: string): Arc | undefined {
  const blocks = blocksOf(source);
  const headings = blocks.filter(({ tag }) => tag.startsWith("h")).map((block) => ({
    block,
    date: dateIn(block.text),
  }));
  const starts = headings.filter(({ block, date }) => block.tag === "h2" || date);
  const dates = starts.flatMap(({ date }) => date ?? []);
  const newest = dates.toSorted().at(-1);
  const ties = (starts.length > 0 ? starts : headings).filter(({ date }) => date === newest);
  const isNewestOnTop = (dates[0] ?? "") > (dates.at(-1) ?? "");
  const start = ties.at(isNewestOnTop ? 0 : -1)?.block;
  if (!start) return undefined;

  const boundaries = new Set(starts.map(({ block }) => block));
  const after = blocks.slice(blocks.indexOf(start) + 1);
  const end = after.findIndex((block) => block.tag === "h1" || boundaries.has(block));
  const body = after.slice(0, end < 0 ? undefined : end).filter(({ tag }) => !tag.startsWith("h"));
  const hasList = body.some(({ tag }) => tag === "li");
  const items = body.filter((block) => !hasList || block.tag === "li" || isOpen(itemOf(block))).map(
    itemOf,
  );
  return {
    title: start.text,
    line: start.line,
    date: newest,
    items,
    open: items.filter(isOpen),
    doubts: headings.flatMap(({ block: { text, line } }) => {
      const date = ambiguousDateIn(text);
      return date
        ? `PROGRESS.md:${line}: ${date} could be either of two days, so it is not taken as a date; write it as YYYY-MM-DD`
        : [];
    }).slice(0, 3),
  };
}

function isOpen({ status }: ArcItem): boolean {
  return status === "open" || status === "in progress";
}

function blocksOf(source: string): Block[] {
  const body = source.replace(
    /^---\s*\n(?:\w+:.*\r?\n)+---/,
    (frontMatter) => frontMatter.replace(/[^\n]/g, ""),
  );
  const tokens = new MarkdownIt({ html: true }).parse(body, {});
  return tokens.flatMap((token, at): Block[] => {
    const [container, opener] = [tokens[at - 2], tokens[at - 1]];
    if (token.type !== "inline" || !opener || !/^(?:h\d|p)$/.test(opener.tag)) return [];
    const tag = container?.type === "list_item_open" ? "li" : opener.tag;
    return [{ text: oneLine(plainText(token)), line: (token.map?.[0] ?? 0) + 1, tag }];
  });
}

/** Tags are kept, since in notes like these `Map<T>` is more likely than HTML. */
function plainText({ children }: Token): string {
  return (children ?? []).map(({ type, content }) => type.endsWith("break") ? " " : content).join(
    "",
  );
}

function itemOf({ text, line }: Block): ArcItem {
  const [, box, rest = text] = /^\[([ xX]?)\] ?(.*)/.exec(text) ?? [];
  const item = { text: rest, line };
  if (box?.trim()) return { ...item, status: "done" };
  if (/\bin[ -]progress\b|\bWIP\b/i.test(rest)) return { ...item, status: "in progress" };
  return {
    ...item,
    status: box !== undefined || /\bTODO\b|^[Tt]o-?do\b/.test(rest) ? "open" : "noted",
  };
}
