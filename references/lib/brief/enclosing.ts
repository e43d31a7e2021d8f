/** What a line stands in, told by indentation alone, so that it serves for any language. */
import { clipped } from "./pages.ts";

const MOST = { holders: 4, characters: 60 };

/** A line that can name what is below it: not a comment, a bracket or what is complete. */
const OPENS = /^(?!.*[;,]$)\s*(?:- )?(?:[\p{L}_$]|["'<.:&]\w)/u;
/** These hold lines without saying what the lines belong to. In YAML they are keys. */
const NAMES_NOTHING =
  /^\s*(?:(?:if|else|elif|elsif|unless|for|foreach|while|loop|do|try|catch|except|finally|begin|rescue|with|switch|match|select|return|yield)\b|<div\b)/;
/** Some styles put these further left than what holds them. */
const OUTDENTED = /^\s*(?:(?:public|private|protected):?|where)\s*$/;

/** Files whose sections are not indented, and how each starts one. */
const SECTIONS = [[/\.(?:mdx?|markdown)$/i, /^#+ /], [/\.(?:toml|ini|cfg)$/i, /^\[/]] as const;

/**
 * Gives the place of a line: what holds it and starts above the line `top`. Ask from the top down.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const placeOf = placeFinder(["class A:", "  def f():", "    if x:", "      y"], "a.py");
 * assert.equal(placeOf(3, 3), "class A › def f()");
 * ```
 */
export function placeFinder(
  lines: readonly string[],
  path: string,
): (line: number, top: number) => string {
  const [, section] = SECTIONS.find(([names]) => names.test(path)) ?? [];
  const depthOf = (text: string): number =>
    section ? Number(!section.test(text)) : text.search(/\S/);
  const opens = (text: string): boolean =>
    section?.test(text) ?? (OPENS.test(text) && !OUTDENTED.test(text));
  const isYaml = /\.ya?ml$/.test(path);
  let open: { line: number; depth: number; text: string }[] = [];
  let next = 0;

  return (line, top) => {
    for (; next < line; next++) {
      const text = lines[next] ?? "";
      if (!opens(text)) continue;
      const depth = depthOf(text);
      open = [...open.filter((holder) => holder.depth < depth), { line: next, depth, text }];
    }
    const depth = depthOf(lines[line] ?? "");
    return open
      .filter((holder) =>
        holder.line < top && holder.depth < depth && (isYaml || !NAMES_NOTHING.test(holder.text))
      )
      .slice(0, MOST.holders)
      .map(({ text }) => clipped(text.trim().replace(/ ?[{:]$/, ""), MOST.characters))
      .join(" › ");
  };
}
