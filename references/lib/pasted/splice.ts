import MarkdownIt from "markdown-it";
import { Buffer } from "node:buffer";
import { RecapError } from "../base/errors.ts";
import { END, START } from "./markers.ts";

/** A description with a gap where its recap goes. Both sides keep every byte that they had. */
export interface Slot {
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  /** What stood between the markers. */
  readonly earlier: string;
  /** The description's own line ending. */
  readonly eol: string;
}

/** Finds the gap between the two markers, or makes one at the end. */
export function slotIn(description: Uint8Array): Slot {
  // One byte to a character, so that nothing is lost whatever the encoding.
  const text = Buffer.from(description).toString("latin1");
  if (text.includes("\0")) throw new RecapError("the description is not UTF-8; save it as UTF-8");
  const eol = (/\r?\n/.exec(text) ?? /\r/.exec(text))?.[0] ?? "\n";
  const slot = (above: string, marker: string, earlier: string, after: string): Slot => ({
    before: Buffer.from(above + closerOf(above, eol) + marker, "latin1"),
    earlier: Buffer.from(earlier, "latin1").toString(),
    after: Buffer.from(after, "latin1"),
    eol,
  });

  const markers = markersIn(text);
  const [start, end] = markers;
  if (!start) {
    const isBlank = /^(?:\xef\xbb\xbf)?$/.test(text) || text.endsWith(eol + eol);
    const gap = isBlank ? "" : /[\r\n]$/.test(text) ? eol : eol + eol;
    return slot(text + gap, START, "", END + eol);
  }
  if (start.marker !== START || end?.marker !== END || markers.length > 2) {
    const found = markers.map(({ marker, line }) => `${marker} on line ${line}`).join(", ");
    throw new RecapError(`the description has ${found}; leave one start and one end, or neither`);
  }
  const inside = start.at + START.length;
  return slot(
    text.slice(0, start.lineAt),
    text.slice(start.lineAt, inside),
    text.slice(inside, end.at),
    text.slice(end.at),
  );
}

/** What ends an open fence, or an open tag such as `<pre>`, that would swallow a recap. */
function closerOf(text: string, eol: string): string {
  const blocks = new MarkdownIt({ html: true }).parse(
    `${text.replace(/^\xef\xbb\xbf/, "")}${START}\n\n---\n`,
    {},
  );
  const { type, markup, content = "" } = blocks.at(-1) ?? {};
  const tag = /^\s*<(\w+)/.exec(content)?.[1];
  if (type === "fence") return markup + eol + eol;
  if (type !== "html_block") return "";
  if (tag) return `</${tag}>${eol}${eol}`;
  throw new RecapError("the description leaves some HTML open, which would hide a recap; close it");
}

export function fill({ before, after, eol }: Slot, recap: string): Uint8Array {
  return Buffer.concat([before, Buffer.from(`\n\n${recap}\n`.replaceAll("\n", eol)), after]);
}

interface Marker {
  readonly marker: string;
  readonly at: number;
  readonly lineAt: number;
  readonly line: number;
}

/** Markers on lines of their own. One in a closed code fence is only being quoted. */
function markersIn(text: string): Marker[] {
  const quoted = new MarkdownIt({ html: true }).parse(text.replace(/^\xef\xbb\xbf/, ""), {})
    .flatMap(({ type, map, content }) =>
      type === "fence" && map &&
        content.replace(/\n?$/, "").split("\n").length + 2 <= map[1] - map[0]
        ? [map]
        : []
    );
  let at = 0;
  return text.split(/(?<=\n|\r(?!\n))/).flatMap((line, index) => {
    const marker = line.replace(/^\xef\xbb\xbf/, "").trim();
    const lineAt = at;
    at += line.length;
    if (marker !== START && marker !== END) return [];
    if (quoted.some(([first, end]) => first < index && index < end)) return [];
    return [{ marker, at: lineAt + line.indexOf(marker), lineAt, line: index + 1 }];
  });
}
