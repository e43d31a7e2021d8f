/** A project's notes: where each session stopped, and the latest arc of its progress. */
import { dirname, join, resolve } from "node:path";
import { asValue } from "../base/errors.ts";
import { oneLine } from "../base/text.ts";
import { exists, readText } from "../input/read_input.ts";
import { redact } from "../secrets/redact.ts";
import { timeIn } from "./dates.ts";

/** How far below a project its sub-projects may be, as in `packages/web`. */
const DEEPEST = 2;
const NEVER_A_PROJECT = /^(?:\.|(?:node_modules|vendor|target|dist|build|venv|__pycache__)$)/;

export type ProjectNotes = Awaited<ReturnType<typeof readNotes>>;
export type Session = ProjectNotes["sessions"][number];

/** The nearest folder, from `start` upward, that holds one of these files. */
export function nearestWith(start: string, ...names: string[]): string | undefined {
  for (let folder = resolve(start);; folder = dirname(folder)) {
    if (names.some((name) => exists(join(folder, name)))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** A file that cannot be read is a finding, never a failure. */
export async function readNotes(root: string) {
  const unreadable: { file: string; reason: string }[] = [];
  function read(file: string): string | undefined {
    try {
      // Word processors leave no-break spaces, which Markdown does not take for spaces.
      return readText(join(root, file), "notes").replace(/\r\n?/g, "\n").replaceAll("\xa0", " ");
    } catch (error) {
      unreadable.push({ file, reason: asValue(error).message.replace(/^.*: /s, "") });
    }
  }

  const sessions = sessionFiles(root, "", DEEPEST).flatMap((file) => {
    const text = read(file);
    return text === undefined ? [] : { file, ...parseSession(text) };
  });
  const progress = exists(join(root, "PROGRESS.md")) && read("PROGRESS.md");
  const arc = progress ? (await import("./progress.ts")).latestArc(progress) : undefined;
  return { sessions, arc, unreadable };
}

/** A folder's own comes first. */
function sessionFiles(root: string, folder: string, depth: number): string[] {
  const own = `${folder}SESSION.md`;
  const below = depth === 0 ? [] : subfolders(`${root}/${folder}`)
    .flatMap((name) => sessionFiles(root, `${folder}${name}/`, depth - 1));
  return exists(`${root}/${own}`) ? [own, ...below] : below;
}

function subfolders(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)]
      .flatMap(({ name, isDirectory }) => isDirectory && !NEVER_A_PROJECT.test(name) ? name : [])
      .sort();
  } catch {
    // A folder that may not be read hides nothing that the user could open.
    return [];
  }
}

const HEADING =
  /^##\s+(where we left off|next session pickup|next session prompt|prior sessions|pending handoffs)\s*$/i;
const LEDGER = /^(?:prior sessions|pending handoffs)$/;
/** `### ID · TIME · handoff · unconsumed`, and the list below it. */
const PENDING = /^### (.*)\bunconsumed\s*\n((?:\s*[-*] .*\n?)*)/gm;

/** `SESSION.md`: where the last working session stopped. Whatever the file leaves out is empty. */
export function parseSession(source: string) {
  const text = redact(source);
  const front = frontMatter(text);
  const sections = sectionsOf(text);
  const opening = (name: string): string =>
    (sections.get(name) ?? []).filter((line) => !/^\s*(?:```|~~~)/.test(line)).join("\n")
      .trim().split(/\n\s*\n/)[0]?.replace(/^\s*[-*] /gm, "") ?? "";
  const focus = front.get("currentFocus") || opening("where we left off");
  const isKnownForm = front.has("lastEvent") || sections.size > 0;
  const ledger = [...sections].flatMap(([name, own]) => LEDGER.test(name) ? own : []).join("\n");
  const field = (name: string, list: string): string =>
    oneLine(new RegExp(`[-*] ${name}:(.*)`, "i").exec(list)?.[1] ?? "");
  return {
    /** Other sessions' handoffs that nobody has taken up. */
    pending: [...ledger.matchAll(PENDING)].map(([, title = "", list = ""]) => ({
      focus: field("focus", list) || oneLine(title).replace(/ ·$/, ""),
      next: field("next", list),
    })),
    /** `in-progress`, `wrapup`, `handoff`, or some other word. */
    state: (front.get("lastEvent") ?? "").toLowerCase().replace(/^in[ _]progress$/, "in-progress"),
    time: timeIn(front.get("at")),
    focus,
    /** The opening of a file that records no focus in any known way. */
    excerpt: focus || isKnownForm ? "" : excerptOf(source),
    next: front.get("nextAction") || opening("next session pickup"),
    prompt: opening("next session prompt"),
  };
}

/** A file's first few lines of text, or its headings if it has nothing else. */
function excerptOf(source: string): string {
  const text = redact(source.replaceAll("**", ""));
  const lines = text.replace(/^\s*---[^]*?\n---|<!--[^]*?(?:-->|$)/g, "").split("\n")
    .filter((line) => /[\p{L}\d]/u.test(line));
  const prose = lines.filter((line) => !line.startsWith("#"));
  const opening = (prose.length > 0 ? prose : lines).slice(0, 4)
    .map((line) => oneLine(line.replace(/^[\s#>*-]+/, "")));
  return [...opening.join(" / ")].slice(0, 300).join("");
}

/**
 * A prompt may hold fences as long as its own, which no Markdown parser can pair. So sections part
 * only at the first of each known heading, and all that follows the other sessions' is theirs.
 */
function sectionsOf(text: string): Map<string, string[]> {
  const sections = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of text.split("\n")) {
    const name = HEADING.exec(oneLine(line))?.[1]?.toLowerCase();
    if (name && !sections.has(name) && !sections.keys().some((known) => LEDGER.test(known))) {
      sections.set(name, lines = []);
    } else lines.push(line);
  }
  return sections;
}

/**
 * The `key: value` lines between a file's first two `---`. Their writers do not quote values, so
 * this is often not YAML, and is read a line at a time.
 */
export function frontMatter(text: string): ReadonlyMap<string, string> {
  const [, block = ""] = /^\s*---[^\S\n]*\n([^]*?)(?:\n---|$)/.exec(text) ?? [];
  return new Map(
    [...block.matchAll(/^[^\S\n]*(\w+)[^\S\n]*:(.*)/gm)]
      .map(([, key = "", value = ""]) => [key, value.trim().replace(/^(["'])(.*)\1$/, "$2")]),
  );
}
