import { noteLines, rangeLines, trailer } from "../view/phrases.ts";
import type { View } from "../view/view.ts";
import { fenced } from "./literal.ts";

/** The NO DIFF card: what stands in for a recap when there is no git or no change. */
export function drawCard(view: View): string {
  const { cause = "", next = "" } = view.recap.noDiff ?? {};
  const inside = ["NO DIFF", cause];
  const width = Math.max(...inside.map((line) => line.length));
  const rule = "─".repeat(width + 4);
  const card = fenced([
    `┌${rule}┐`,
    ...inside.map((line) => `│  ${line.padEnd(width)}  │`),
    `└${rule}┘`,
    ...rangeLines(view.recap),
    ...noteLines(view),
    `→ Next: ${next}`,
  ]);
  return `${card}\n${trailer(view.recap)}\n`;
}
