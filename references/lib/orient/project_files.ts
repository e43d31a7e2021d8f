/** Finds and reads a project's notes. A file that cannot be read is a finding, never a failure. */
import { dirname, join, resolve } from "node:path";
import { exists, readText } from "../input/read_input.ts";
import { RecapError } from "../recap/errors.ts";
import type { Arc } from "./files/progress.ts";
import { parseSession, type Session } from "./files/session.ts";

/** How far below a project its sub-projects may be, as in `packages/web/app`. */
const DEEPEST = 3;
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
    if (names.some((name) => exists(join(folder, name)))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

export async function readNotes(
  root: string,
  wanted: "arc" | "all" = "all",
): Promise<ProjectNotes> {
  const unreadable: { file: string; reason: string }[] = [];
  const read = (file: string): Promise<string | undefined> =>
    readText(join(root, file), "notes").catch((error: unknown) => {
      if (!(error instanceof RecapError)) throw error;
      unreadable.push({ file, reason: error.message.replace(/^.*: /s, "") });
      return undefined;
    });

  const sessions = [];
  for (const file of wanted === "all" ? sessionFiles(root, "", DEEPEST) : []) {
    const text = await read(file);
    if (text !== undefined) sessions.push({ ...parseSession(text), file });
  }
  const progress = exists(join(root, "PROGRESS.md")) ? await read("PROGRESS.md") : undefined;
  const arc = progress ? (await import("./files/progress.ts")).latestArc(progress) : undefined;
  return { sessions, arc, unreadable };
}

function sessionFiles(root: string, folder: string, depth: number): string[] {
  let entries: Deno.DirEntry[];
  try {
    entries = [...Deno.readDirSync(join(root, folder))];
  } catch {
    return [];
  }
  const below = entries
    .filter(({ name, isDirectory }) => depth > 0 && isDirectory && !NEVER_A_PROJECT.test(name))
    .flatMap(({ name }) => sessionFiles(root, `${folder}${name}/`, depth - 1));
  const own = entries.some(({ name }) => name === "SESSION.md") ? [`${folder}SESSION.md`] : [];
  return [...own, ...below.sort()];
}
