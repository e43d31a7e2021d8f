/** The picture face: one SVG for the `visualize` tool, whose page supplies every colour. */
import { withDots } from "../base/text.ts";
import type { Counts } from "../recap/types.ts";
import { type Card, counts, type Document, labelOf, readCell } from "../view/document.ts";
import { located } from "../view/list.ts";
import { MARKS, subjectOf } from "../view/table.ts";
import { clipped, clippedAtStart, greatest, type Measure, wrapped } from "./measure.ts";

const [LEFT, RIGHT] = [40, 640];
const INDENT = 62;
const BAR = { left: 466, width: 70 };
/** The host's text classes: body, heading and small. Values are pixels to a column. */
const COLUMN = { t: 7.6, th: 8, ts: 6.6 };
/** Long words are cut after this many lines; the twin has them whole. */
const MOST_LINES = 3;

type TextClass = keyof typeof COLUMN;

/** What the host would supply, and a ground: a page may be dark where the system is not. */
const OWN_STYLE = `<style>
svg{--ground:#fff;--ink:#1f2328;--faint:#59636e;--border:#818b98;--green:#1a7f37;--red:#cf222e}
@media (prefers-color-scheme:dark){svg{--ground:#0d1117;--ink:#f0f6fc;--faint:#9198a1;--green:#3fb950;--red:#f85149}}
text{font:14px system-ui,"Segoe UI",Helvetica,Arial,sans-serif;fill:var(--ink)}
.th{font-weight:600}.ts{font-size:12px;fill:var(--faint)}
.c-green{fill:var(--green)}.c-red{fill:var(--red);fill-opacity:1}.c-gray{fill:var(--faint)}
</style>
<rect width="100%" height="100%" rx="8" style="fill:var(--ground)"/>`;

/** @param standsAlone Whether it is a file of its own, and not the host's widget. */
export function drawWidget(document: Document | Card, measure: Measure, standsAlone: boolean) {
  const canvas = new Canvas(measure);
  const [heading, below] = "box" in document
    ? document.box
    : [withDots(...document.headline), document.kinds];
  if ("box" in document) {
    canvas.paragraphs("th", heading);
    canvas.paragraphs("ts", below, ...document.notes, document.trailer);
  } else drawParts(canvas, document);

  const height = canvas.y + 20;
  const size = standsAlone ? `width="680" height="${height}"` : 'width="100%"';
  // The attributes and the colour scheme matter only outside the host, where no class exists.
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 680 ${height}" ` +
    `role="img" fill="currentColor" font-family="sans-serif" font-size="12" ` +
    `style="color-scheme:light dark">`,
    `<title>${xml(`Diff recap: ${heading}`)}</title>`,
    `<desc>${xml(below || heading)}</desc>`,
    ...standsAlone ? [OWN_STYLE] : [],
    ...canvas.elements,
    "</svg>",
    "",
  ].join("\n");
}

function drawParts(canvas: Canvas, document: Document): void {
  const { intent, blast } = document;
  canvas.paragraphs("t", document.summary, document.subject, intent && `Intent: ${intent}`);
  canvas.paragraphs("th", withDots(...document.headline));
  canvas.paragraphs("ts", document.kinds);
  canvas.paragraphs("t", ...document.list.map((line) => `• ${located(line)}`));
  drawTable(canvas, document);
  canvas.paragraphs("ts", ...document.gaps);
  if (blast) {
    canvas.rule();
    canvas.paragraphs("th", blast.title);
    for (const list of blast.lists) {
      canvas.paragraphs("t", list.title);
      for (const line of list.lines) canvas.indented(line, 17);
    }
    canvas.paragraphs("ts", ...blast.notes);
  }
  canvas.rule();
  canvas.paragraphs("ts", ...document.notes, ...document.range, document.sum, document.trailer);
}

function drawTable(canvas: Canvas, document: Document): void {
  const largest = greatest(document.lines, ({ added, removed }) => added + removed);
  for (const group of document.groups) {
    canvas.rule();
    canvas.y += 20;
    canvas.text("th", LEFT, clipped(group.name, BAR.left - LEFT, canvas.pixels("th")));
    canvas.text("th", RIGHT, counts(group));
    canvas.paragraphs("ts", group.summary);
    for (const line of group.lines) {
      const subject = subjectOf(line);
      const shown = clippedAtStart(subject, BAR.left - INDENT - 8 - COLUMN.t, canvas.pixels("t"));
      canvas.y += 22;
      canvas.text("t", LEFT, (line.bracket ?? "") + MARKS[line.sort]);
      canvas.text("t", INDENT, shown, shown === subject ? "" : subject);
      canvas.text("ts", RIGHT, counts(line));
      canvas.elements.push(bar(line, largest, canvas.y - 8));
      const below = withDots(line.toRead && readCell(document, line), labelOf(document, line));
      if (below) canvas.indented(below, 15);
    }
  }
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
class Canvas {
  readonly elements: string[] = [];
  /** The baseline of the last line. */
  y = 12;

  constructor(private readonly measure: Measure) {}

  /** Text at the right edge ends there. */
  text(style: TextClass, x: number, text: string, tooltip = ""): void {
    const place = `x="${x}"${x === RIGHT ? ' text-anchor="end"' : ""} y="${this.y}"`;
    const weight = style === "th" ? ' font-weight="500"' : "";
    const title = tooltip && `<title>${xml(tooltip)}</title>`;
    this.elements.push(`<text class="${style}" ${place}${weight}>${xml(text)}${title}</text>`);
  }

  paragraphs(style: TextClass, ...texts: string[]): void {
    for (const text of texts) {
      const lines = wrapped(text, RIGHT - LEFT, this.pixels(style));
      const overflow = lines.splice(MOST_LINES - 1).join(" ");
      if (overflow) lines.push(clipped(overflow, RIGHT - LEFT, this.pixels(style)));
      for (const line of lines) {
        this.y += style === "ts" ? 17 : 21;
        this.text(style, LEFT, line);
      }
    }
  }

  /** One line of small type, `drop` pixels below the last. */
  indented(text: string, drop: number): void {
    this.y += drop;
    this.text("ts", INDENT, clipped(text, RIGHT - INDENT, this.pixels("ts")));
  }

  rule(): void {
    this.y += 12;
    this.elements.push(
      `<path d="M${LEFT} ${this.y}H${RIGHT}" stroke-opacity=".5" stroke-width=".5" ` +
        `stroke="var(--border, var(--color-border-tertiary, currentColor))"/>`,
    );
  }

  /** Capitals, and the widest small letters, take more than their column. */
  pixels(style: TextClass): Measure {
    return (text) =>
      (this.measure(text) + 0.4 * text.replace(/[^A-Zmw@]/g, "").length) * COLUMN[style];
  }
}

function xml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
