/** `recap project`: which projects are meant, and what can be read of each. */
import { basename, join, resolve } from "node:path";
import { RecapError } from "../base/errors.ts";
import { locators, type Repository, requireRepository } from "../git/repository.ts";
import { readStandings } from "../git/standing.ts";
import { exists, isFolder } from "../input/read_input.ts";
import { nearestWith, readNotes } from "./notes.ts";
import { type Orientation, withNote } from "./orientation.ts";
import { allProjects, oneProject, type Project } from "./project_rows.ts";
import { fromHome, NO_ROSTER, readRoster, type RosterEntry, withHome } from "./roster.ts";

/** The nearest project, the one that `target` stands for, or all of them. */
export async function project(
  asked: { repo?: string; target?: string; within?: string; roster?: string },
): Promise<Orientation> {
  const { repo: start = ".", target: name, within } = asked;
  if (within !== undefined) {
    const entries = repositoriesIn(resolve(start, withHome(within)));
    return allProjects(await readProjects(entries), `the repositories in ${within}`);
  }
  if (name === undefined) {
    if (asked.repo !== undefined || locators().length === 0) return await nearestProject(start);
    const located = await requireRepository();
    return await inFull({ tag: located.name, written: located.name, folder: located.cwd }, located);
  }

  const roster = await readRoster(asked.roster);
  const entry = roster?.find(({ tag }) => tag === name);
  if (entry) return await inFull(entry);
  if (name.toLowerCase() === "all") {
    if (!roster) throw new RecapError(NO_ROSTER);
    return allProjects(await readProjects(roster), "the roster");
  }
  const tags = roster?.map(({ tag }) => tag).join(", ");
  if (roster) throw new RecapError(`no project is tagged ${name}; the tags are ${tags}`);
  const folder = resolve(start, withHome(name));
  if (!isFolder(folder)) throw new RecapError(`${name} is not a folder, and ${NO_ROSTER}`);
  return await inFull({ tag: basename(folder), written: name, folder });
}

function repositoriesIn(parent: string): RosterEntry[] {
  if (!isFolder(parent)) throw new RecapError(`${parent} is not a folder`);
  const entries = [...Deno.readDirSync(parent)].map(({ name }) => name).sort()
    .filter((name) => exists(join(parent, name, ".git")))
    .map((tag) => ({ tag, written: fromHome(join(parent, tag)), folder: join(parent, tag) }));
  if (entries.length === 0) throw new RecapError(`there is no repository directly in ${parent}`);
  return entries;
}

/** Notes that lie above a repository are about something larger than it. */
async function nearestProject(start: string): Promise<Orientation> {
  const folder = nearestWith(start, "CLAUDE.md", "PROGRESS.md", ".git") ?? resolve(start);
  const tag = basename(folder) || folder;
  const found = await inFull({ tag, written: tag, folder });
  return found.rows[0] ? found : withNote("there is no repository here, and no notes", found);
}

async function inFull(entry: RosterEntry, located?: Repository): Promise<Orientation> {
  const [read = { ...entry, sessions: [], unreadable: [] }] = await readProjects([entry], located);
  return await oneProject(read, read.git && (located ?? await requireRepository(read.folder)));
}

/** Whatever is wrong with one project is marked on it, and stops no other. */
async function readProjects(
  entries: readonly RosterEntry[],
  located?: Repository,
): Promise<Project[]> {
  const present = entries.filter(({ written, folder }) => written && isFolder(folder));
  const standings = await readStandings(present.map(({ folder }) => folder), located);
  return await Array.fromAsync(entries, async (entry) => {
    const fault = entry.written ? "folder is missing" : "no path in the roster";
    if (!present.includes(entry)) return { ...entry, sessions: [], unreadable: [], fault };
    const [notes, git] = [await readNotes(entry.folder), standings.get(entry.folder)];
    if (!(git instanceof RecapError)) return { ...entry, ...notes, git };
    const unreadable = [...notes.unreadable, { file: ".git", reason: git.message }];
    return { ...entry, ...notes, unreadable };
  });
}
