import { RecapError } from "../../base/errors.ts";
import type { Repository } from "../../git/repository.ts";
import { readStandings, type Standing, standingOf } from "../../git/standing.ts";
import { isFolder } from "../../input/read_input.ts";
import { timeIn } from "../files/dates.ts";
import { type ProjectNotes, readNotes } from "../files/notes.ts";
import type { RosterEntry } from "../files/roster.ts";
import { isInFlight } from "../files/session.ts";

export interface Project extends RosterEntry, ProjectNotes {
  readonly git?: Standing;
  /** What is wrong with its entry, where nothing could be read. */
  readonly fault?: string;
}

/** Reads projects side by side. Whatever is wrong with one is marked on it, and stops no other. */
export async function readProjects(entries: readonly RosterEntry[]): Promise<Project[]> {
  const present = entries.filter(({ written, folder }) => written && isFolder(folder));
  const standings = await readStandings(present.map(({ folder }) => folder));
  const projects: Project[] = [];
  for (const entry of entries) {
    if (!present.includes(entry)) {
      const fault = entry.written ? "folder is missing" : "no path in the roster";
      projects.push({ ...entry, sessions: [], unreadable: [], fault });
      continue;
    }
    const [notes, git] = [await readNotes(entry.folder), standings.get(entry.folder)];
    projects.push(
      git instanceof RecapError
        ? {
          ...entry,
          ...notes,
          unreadable: [...notes.unreadable, { file: ".git", reason: git.message }],
        }
        : { ...entry, ...notes, git },
    );
  }
  return projects;
}

/** The project that is a repository's working tree, wherever its git folder is. */
export async function projectOf(repository: Repository): Promise<Project> {
  const { name: tag, cwd: folder } = repository;
  return {
    tag,
    written: tag,
    folder,
    ...await readNotes(folder),
    git: await standingOf(repository),
  };
}

export function gapsOf({ tag, unreadable }: Project): string[] {
  return unreadable.flatMap(({ file, reason }) => file === ".git" ? `${tag}: ${reason}` : []);
}

/** The session that speaks for a project: the first that is in flight, or else its own. */
export function leadOf({ sessions }: Project): Project["sessions"][number] | undefined {
  return sessions.find(isInFlight) ?? sessions[0];
}

/** Zero where nothing is dated. */
export function lastActive({ git, arc, sessions }: Project): number {
  const times = [
    git?.lastCommit?.time.getTime(),
    timeIn(arc?.date),
    ...sessions.map(({ time }) => time),
  ];
  return Math.max(...times.map((time) => time ?? 0));
}
