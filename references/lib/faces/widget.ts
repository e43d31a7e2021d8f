/** The picture face: one SVG for the `visualize` tool, whose page supplies every colour. */
import { withDots } from "../base/text.ts";
import type { Counts } from "../recap/types.ts";
import { type Block, type Document, type Ledger, type Paragraph, plain } from "../view/document.ts";
import * as say from "../view/phrases.ts";
import type { Line } from "../view/table.ts";
import { clipped, clippedAtStart, type Measure, wrapped } from "./measure.ts";

/** A model has to retype the widget. */
export const WIDGET_BYTES = 12_000;

const [LEFT, RIGHT] = [40, 640];
const INDENT = 62;
const BAR = { left: 466, width: 70 };
/** The host's text classes: body, heading and small. Values are pixels to a column. */
const COLUMN = { t: 7.6, th: 8, ts: 6.6 };
/** Long words are cut after this many lines; the twin has them whole. */
const MOST_LINES = 3;

type TextClass = keyof typeof COLUMN;

const CLASSES: Readonly<Record<Paragraph["type"], TextClass>> = {
  headline: "th",
  body: "t",
  note: "ts",
  small: "ts",
};

/** What the host would supply, and a ground: a page may be dark where the system is not. */
const OWN_STYLE = `<style>
svg{--ground:#fff;--ink:#1f2328;--faint:#59636e;--border:#818b98;--green:#1a7f37;--red:#cf222e}
@media (prefers-color-scheme:dark){svg{--ground:#0d1117;--ink:#f0f6fc;--faint:#9198a1;--green:#3fb950;--red:#f85149}}
text{font:14px system-ui,"Segoe UI",Helvetica,Arial,sans-serif;fill:var(--ink)}
.th{font-weight:600}.ts{font-size:12px;fill:var(--faint)}
.c-green{fill:var(--green)}.c-red{fill:var(--red);fill-opacity:1}.c-gray{fill:var(--faint)}
</style>
<rect width="100%" height="100%" rx="8" style="fill:var(--ground)"/>`;

/** The widget, standing alone. */
export function drawPicture(document: Document, measure: Measure): string {
  return drawWidget(document, measure)
    .replace(/width="100%"(?= viewBox="0 0 (\d+) (\d+)")/, 'width="$1" height="$2"')
    .replace("</desc>", `$&\n${OWN_STYLE}`);
}

export function drawWidget(document: Document, measure: Measure): string {
  const page = new Page(measure);
  for (const block of document) drawBlock(page, block);
  const [heading, description = heading] = document.flatMap((block) => {
    if (block.type === "card") return block.lines;
    return block.type === "headline" || block.type === "small" ? plain(block.text) : [];
  });

  // The attributes and the colour scheme matter only outside the host, where no class exists.
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="100%" viewBox="0 0 680 ${page.y + 20}" ` +
    `role="img" fill="currentColor" font-family="sans-serif" font-size="12" ` +
    `style="color-scheme:light dark">`,
    `<title>${xml(`Diff recap: ${heading}`)}</title>`,
    `<desc>${xml(description ?? "")}</desc>`,
    ...page.elements,
    "</svg>",
    "",
  ].join("\n");
}

function drawBlock(page: Page, block: Block): void {
  switch (block.type) {
    case "footer":
      page.rule();
      return [...block.notes, ...block.lines, block.trailer].forEach((line) =>
        page.paragraph("ts", plain(line))
      );
    case "bullets":
      return block.items.forEach((item) => page.paragraph("t", `• ${plain(item)}`));
    case "card":
      return block.lines.forEach((line, at) => page.paragraph(at === 0 ? "th" : "ts", line));
    case "ledger":
      return drawLedger(page, block);
    case "list":
      page.paragraph("t", block.title);
      return say.itemLines(block).forEach((item) => page.indented(item, 17));
    case "log":
      return;
    case "table":
      return block.rows.forEach(({ cells }) => page.indented(cells.map(plain).join(" · "), 17));
    case "aside":
      page.rule();
      page.paragraph("th", block.title);
      return block.blocks.forEach((inner) => drawBlock(page, inner));
    default:
      return page.paragraph(CLASSES[block.type], plain(block.text));
  }
}

function drawLedger(page: Page, ledger: Ledger): void {
  const largest = ledger.sections.flatMap(({ lines }) => lines)
    .reduce((most, { added, removed }) => Math.max(most, added + removed), 1);
  for (const section of ledger.sections) {
    page.rule();
    page.y += 20;
    page.text("th", LEFT, page.clip("th", section.name, BAR.left - LEFT));
    page.rightAligned("th", say.counts(section));
    page.paragraph("ts", section.summary);
    for (const line of section.lines) drawLine(page, ledger, line, largest);
  }
}

function drawLine(page: Page, ledger: Ledger, line: Line, largest: number): void {
  const subject = plain(say.subjectOf(line));
  const shown = page.clipStart("t", subject, BAR.left - INDENT - 8);
  page.y += 22;
  page.text("t", LEFT, say.pairMark(line) + say.markOf(line));
  page.text("t", INDENT, shown, shown === subject ? undefined : subject);
  page.rightAligned("ts", say.counts(line));
  page.elements.push(bar(line, largest, page.y - 8));
  const below = withDots(
    line.toRead && say.readCell(ledger, line),
    plain(say.labelOf(ledger, line)),
  );
  if (below) page.indented(below, 15);
}

/** Length goes by the square root, so that small changes stay visible beside a huge one. */
function bar({ added, removed }: Counts, largest: number, y: number): string {
  const rect = (colour: string, x: number, width: number, extra = ""): string =>
    `<rect class="c-${colour}" x="${x}" y="${y}" width="${width}" height="8"${extra}/>`;
  const total = added + removed;
  if (total === 0) return rect("gray", BAR.left, 2);
  const share = (count: number): number =>
    count && Math.max(2, Math.round(BAR.width * Math.sqrt(total / largest) * count / total));
  const [green, red] = [share(added), share(removed)];
  return (green ? rect("green", BAR.left, green) : "") +
    (red ? rect("red", BAR.left + green, red, ' fill-opacity=".4"') : "");
}

/** Elements laid out from the top down. SVG text never wraps by itself. */
class Page {
  readonly elements: string[] = [];
  /** The baseline of the last line. */
  y = 12;

  constructor(private readonly measure: Measure) {}

  text(style: TextClass, x: number, text: string, tooltip?: string): void {
    const title = tooltip ? `<title>${xml(tooltip)}</title>` : "";
    this.#add(style, `x="${x}"`, xml(text) + title);
  }

  rightAligned(style: TextClass, text: string): void {
    this.#add(style, `x="${RIGHT}" text-anchor="end"`, xml(text));
  }

  paragraph(style: TextClass, text: string): void {
    const lines = wrapped(text, RIGHT - LEFT, this.#pixels(style));
    const overflow = lines.splice(MOST_LINES - 1).join(" ");
    if (overflow) lines.push(this.clip(style, overflow, RIGHT - LEFT));
    for (const line of lines) {
      this.y += style === "ts" ? 17 : 21;
      this.text(style, LEFT, line);
    }
  }

  /** One line of small type, `drop` pixels below the last. */
  indented(text: string, drop: number): void {
    this.y += drop;
    this.text("ts", INDENT, this.clip("ts", text, RIGHT - INDENT));
  }

  rule(): void {
    this.y += 12;
    this.elements.push(
      `<path d="M${LEFT} ${this.y}H${RIGHT}" stroke-opacity=".5" stroke-width=".5" ` +
        `stroke="var(--border, var(--color-border-tertiary, currentColor))"/>`,
    );
  }

  clip(style: TextClass, text: string, width: number): string {
    return clipped(text, width, this.#pixels(style));
  }

  clipStart(style: TextClass, text: string, width: number): string {
    return clippedAtStart(text, width - COLUMN[style], this.#pixels(style));
  }

  #add(style: TextClass, position: string, content: string): void {
    const weight = style === "th" ? ' font-weight="500"' : "";
    this.elements.push(
      `<text class="${style}" ${position} y="${this.y}"${weight}>${content}</text>`,
    );
  }

  /** Capitals, and the widest small letters, take more than their column. */
  #pixels(style: TextClass): Measure {
    return (text) =>
      (this.measure(text) + 0.4 * text.replace(/[^A-Zmw@]/g, "").length) * COLUMN[style];
  }
}

function xml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
