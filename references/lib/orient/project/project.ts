import { basename, join, resolve } from "node:path";
import { RecapError } from "../../base/errors.ts";
import { isLocatedByVariables, requireRepository } from "../../git/repository.ts";
import { exists, isFolder } from "../../input/read_input.ts";
import { nearestWith } from "../files/notes.ts";
import { fromHome, NO_ROSTER, readRoster, type RosterEntry, withHome } from "../files/roster.ts";
import { type Orientation, withNote } from "../orientation.ts";
import { allProjects } from "./all_projects.ts";
import { oneProject } from "./one_project.ts";
import { type Project, projectOf, readProjects } from "./read_projects.ts";

/** `recap project`: the nearest one, the one that `name` stands for, or all of them. */
export async function project(
  { repo, target: name, within, roster: rosterFile }: {
    repo?: string;
    target?: string;
    within?: string;
    roster?: string;
  },
): Promise<Orientation> {
  const start = repo ?? ".";
  if (within !== undefined) {
    return allProjects(
      await readProjects(repositoriesIn(resolve(start, withHome(within)))),
      `the repositories in ${within}`,
    );
  }
  if (name === undefined) {
    if (repo !== undefined || !isLocatedByVariables()) return await nearestProject(start);
    const repository = await requireRepository();
    return await oneProject(await projectOf(repository), repository);
  }

  const roster = await readRoster(rosterFile);
  const entry = roster?.find(({ tag }) => tag === name);
  if (entry) return await inFull(entry);
  if (name.toLowerCase() === "all") {
    if (!roster) throw new RecapError(NO_ROSTER);
    return allProjects(await readProjects(roster), "the roster");
  }
  if (roster) {
    const tags = roster.map(({ tag }) => tag).join(", ");
    throw new RecapError(`no project is tagged ${name}; the tags are ${tags}`);
  }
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
  return found.rows.length > 0
    ? found
    : withNote("there is no repository here, and no notes", found);
}

async function inFull(entry: RosterEntry): Promise<Orientation> {
  const read: Project = (await readProjects([entry]))[0] ??
    { ...entry, sessions: [], unreadable: [] };
  return await oneProject(read, read.git && await requireRepository(read.folder));
}
