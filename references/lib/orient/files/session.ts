/** `SESSION.md`: where the last working session stopped. */
import { oneLine } from "../../base/text.ts";
import { timeIn } from "./dates.ts";
import { frontMatter } from "./front_matter.ts";

/** Whatever the file leaves out is empty. */
export interface Session {
  /** `in-progress`, `wrapup`, `handoff`, or some other word. */
  readonly state: string;
  readonly time?: number;
  readonly focus: string;
  readonly next: string;
  /** The opening of the prompt for the next session. */
  readonly prompt: string;
}

const HEADING =
  /^##\s+(where we left off|next session pickup|next session prompt|prior sessions)\s*$/i;

export function parseSession(text: string): Session {
  const front = frontMatter(text);
  const sections = sectionsOf(text);
  const opening = (name: string): string =>
    (sections.get(name) ?? []).filter((line) => !/^\s*(?:```|~~~)/.test(line)).join("\n")
      .trim().split(/\n\s*\n/)[0]?.replace(/^\s*[-*] /gm, "") ?? "";
  return {
    state: (front.get("lastEvent") ?? "").toLowerCase().replace(/^in[ _]progress$/, "in-progress"),
    time: timeIn(front.get("at")),
    focus: front.get("currentFocus") || opening("where we left off"),
    next: front.get("nextAction") || opening("next session pickup"),
    prompt: opening("next session prompt"),
  };
}

export function isInFlight({ state }: Pick<Session, "state">): boolean {
  return state === "in-progress" || state === "handoff";
}

/**
 * A prompt may hold fences as long as its own, which no Markdown parser can pair. So sections part
 * only at the first of each known heading, and end where the prior sessions begin.
 */
function sectionsOf(text: string): Map<string, string[]> {
  const sections = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of text.split(/\r?\n/)) {
    const name = HEADING.exec(oneLine(line))?.[1]?.toLowerCase();
    if (name === "prior sessions") break;
    if (name && !sections.has(name)) sections.set(name, lines = []);
    else lines.push(line);
  }
  return sections;
}
