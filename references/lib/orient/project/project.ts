import { basename, resolve } from "node:path";
import { RecapError } from "../../base/errors.ts";
import { isFolder } from "../../input/stat.ts";
import { nearestWith } from "../files/notes.ts";
import { NO_ROSTER, readRoster, type RosterEntry, withHome } from "../files/roster.ts";
import { type Orientation, withNote } from "../orientation.ts";
import { allProjects } from "./all_projects.ts";
import { oneProject } from "./one_project.ts";
import { readProjects } from "./read_projects.ts";

/** `recap project`: the nearest one, the one that `name` stands for, or all of them. */
export async function project(
  start: string,
  name?: string,
  rosterFile?: string,
): Promise<Orientation> {
  if (name === undefined) return await nearestProject(start);

  const roster = await readRoster(rosterFile);
  const entry = roster?.find(({ tag }) => tag === name);
  if (entry) return await inFull(entry);
  if (name.toLowerCase() === "all") {
    if (!roster) throw new RecapError(NO_ROSTER);
    return allProjects(await readProjects(roster));
  }
  if (roster) {
    const tags = roster.map(({ tag }) => tag).join(", ");
    throw new RecapError(`no project is tagged ${name}; the tags are ${tags}`);
  }
  const folder = resolve(start, withHome(name));
  if (!isFolder(folder)) throw new RecapError(`${name} is not a folder, and ${NO_ROSTER}`);
  return await inFull({ tag: basename(folder), written: name, folder });
}

async function nearestProject(start: string): Promise<Orientation> {
  const marked = nearestWith(start, "CLAUDE.md", "PROGRESS.md");
  const folder = marked ?? nearestWith(start, ".git") ?? resolve(start);
  const tag = basename(folder) || folder;
  const found = await inFull({ tag, written: tag, folder });
  return marked
    ? found
    : withNote("no CLAUDE.md or PROGRESS.md marks a project here or above", found);
}

async function inFull(entry: RosterEntry): Promise<Orientation> {
  const [read = { ...entry, sessions: [], unreadable: [] }] = await readProjects([entry]);
  return oneProject(read);
}
