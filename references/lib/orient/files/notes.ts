/** Finds and reads a project's notes. A file that cannot be read is a finding, never a failure. */
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { asValue } from "../../base/errors.ts";
import { readText } from "../../input/read_input.ts";
import type { Arc } from "./progress.ts";
import { parseSession, type Session } from "./session.ts";

/** How far below a project its sub-projects may be, as in `packages/web`. */
const DEEPEST = 2;
const NEVER_A_PROJECT = /^(?:\.|(?:node_modules|vendor|target|dist|build|venv|__pycache__)$)/;

export interface ProjectNotes {
  /** The project's own first, if it has one. */
  readonly sessions: readonly (Session & { readonly file: string })[];
  readonly arc?: Arc;
  readonly unreadable: readonly { readonly file: string; readonly reason: string }[];
}

/** The nearest folder, from `start` upward, that holds one of these files. */
export function nearestWith(start: string, ...names: string[]): string | undefined {
  for (let folder = resolve(start);; folder = dirname(folder)) {
    if (names.some((name) => existsSync(join(folder, name)))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

export async function readNotes(
  root: string,
  wanted: "arc" | "all" = "all",
): Promise<ProjectNotes> {
  const unreadable: { file: string; reason: string }[] = [];
  async function read(file: string): Promise<string | undefined> {
    const text = await readText(join(root, file), "notes").catch(asValue);
    // Word processors leave no-break spaces, which Markdown does not take for spaces.
    if (typeof text === "string") return text.replace(/\r\n?/g, "\n").replaceAll("\xa0", " ");
    unreadable.push({ file, reason: text.message.replace(/^.*: /s, "") });
  }

  const sessions = [];
  for (const file of wanted === "all" ? sessionFiles(root, "", DEEPEST) : []) {
    const text = await read(file);
    if (text !== undefined) sessions.push({ ...parseSession(text), file });
  }
  const progress = existsSync(join(root, "PROGRESS.md")) ? await read("PROGRESS.md") : undefined;
  const arc = progress ? (await import("./progress.ts")).latestArc(progress) : undefined;
  return { sessions, arc, unreadable };
}

function sessionFiles(root: string, folder: string, depth: number): string[] {
  const own = `${folder}SESSION.md`;
  const below = depth === 0 ? [] : subfolders(`${root}/${folder}`)
    .flatMap((name) => sessionFiles(root, `${folder}${name}/`, depth - 1));
  return existsSync(`${root}/${own}`) ? [own, ...below] : below;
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
