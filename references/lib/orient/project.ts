/** `recap project`: one project in full, or all of them at a line each. */
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { scratchFolder } from "../git/scratch_folder.ts";
import { readStanding, type Standing } from "../git/standing.ts";
import { isFolder } from "../input/read_input.ts";
import { RecapError } from "../recap/errors.ts";
import { shownPath } from "../recap/paths.ts";
import { firstFew, plural } from "../recap/text.ts";
import { dayOf, timeIn } from "./files/dates.ts";
import type { Arc } from "./files/progress.ts";
import { NO_ROSTER, readRoster, type RosterEntry, withHome } from "./files/roster.ts";
import { isInFlight } from "./files/session.ts";
import type { Item, Orientation } from "./orientation.ts";
import { nearestWith, type ProjectNotes, readNotes } from "./project_files.ts";

const MOST_OPEN_ITEMS = 10;
/** Enough to keep the cores busy, and few enough for any limit on open files. */
const AT_ONCE = 8;

interface Project extends ProjectNotes {
  readonly git?: Standing;
}

export async function project(
  start: string,
  name?: string,
  rosterFile?: string,
): Promise<Orientation> {
  if (name === undefined) {
    const marked = nearestWith(start, "CLAUDE.md", "PROGRESS.md");
    const folder = marked ?? nearestWith(start, ".git") ?? resolve(start);
    const notes = marked ? [] : ["no CLAUDE.md or PROGRESS.md marks a project here or above"];
    return await oneProject({ tag: basename(folder), written: basename(folder), folder }, notes);
  }

  const roster = await readRoster(rosterFile);
  const entry = roster?.find(({ tag }) => tag === name);
  if (entry) return await oneProject(entry);
  if (name.toLowerCase() === "all") {
    if (roster) return await allProjects(roster);
    throw new RecapError(NO_ROSTER);
  }
  if (roster) {
    throw new RecapError(
      `no project is tagged ${name}; the tags are ${roster.map(({ tag }) => tag).join(", ")}`,
    );
  }
  const folder = resolve(start, withHome(name));
  if (!isFolder(folder)) throw new RecapError(`${name} is not a folder, and ${NO_ROSTER}`);
  return await oneProject({ tag: basename(folder), written: name, folder });
}

/** The project, or what is wrong with its entry. */
async function readProject(
  { written, folder }: RosterEntry,
  config: readonly string[],
): Promise<Project | string> {
  if (!written) return "no path in the roster";
  if (!isFolder(folder)) return "folder is missing";
  const [notes, git] = await Promise.all([
    readNotes(folder),
    readStanding({ cwd: folder, config }, existsSync(join(folder, ".git"))).catch(
      (error: unknown) => {
        if (error instanceof RecapError) return error.message;
        throw error;
      },
    ),
  ]);
  return typeof git === "string"
    ? { ...notes, unreadable: [...notes.unreadable, { file: ".git", reason: git }] }
    : { ...notes, git };
}

/** The session that speaks for a project: the first that is in flight, or else its own. */
function leadOf({ sessions }: Project): Project["sessions"][number] | undefined {
  return sessions.find(isInFlight) ?? sessions[0];
}

async function oneProject(entry: RosterEntry, notes: readonly string[] = []): Promise<Orientation> {
  using scratch = scratchFolder();
  const found = await readProject(entry, scratch.config);
  const { tag, written } = entry;
  const about = { mode: "project", range: { spec: `the project in ${written || tag}` } } as const;
  if (typeof found === "string") {
    return {
      ...about,
      headline: `${tag} · ${found}`,
      notes,
      rows: [{ what: tag, where: written, status: found }],
    };
  }
  return {
    ...about,
    headline: `${tag} · ${leadOf(found)?.state || "no session state"}`,
    notes: [...notes, ...found.arc?.doubts ?? []],
    rows: [
      ...found.sessions.flatMap(sessionRows),
      ...found.arc ? arcRows(found.arc) : [],
      ...found.git ? gitRows(found.git) : [],
      ...found.unreadable.map(({ file, reason }) => ({
        what: "could not be read",
        where: file,
        status: "unreadable",
        context: reason,
      })),
    ],
  };
}

function sessionRows({ file, state, focus, next, prompt }: Project["sessions"][number]): Item[] {
  const context = next ? `next: ${next}` : "no next action is recorded";
  const row = { what: focus || "no focus is recorded", where: file, status: state, context };
  if (!prompt || state === "wrapup") return [row];
  return [row, {
    what: "a prompt for the next session",
    where: file,
    status: "ready",
    context: prompt,
  }];
}

function arcRows({ title, line, items, open }: Arc): Item[] {
  const more = open.length - MOST_OPEN_ITEMS;
  const context = `from ${title}`;
  const [first] = items.filter((item) => !open.includes(item));
  return [
    {
      what: title,
      where: `PROGRESS.md:${line}`,
      status: "latest arc",
      context: first?.text ?? `${plural(open.length, "open item")}`,
    },
    ...open.slice(0, MOST_OPEN_ITEMS).map(({ text, line, status }) => ({
      what: text,
      where: `PROGRESS.md:${line}`,
      status,
      context,
    })),
    ...more > 0
      ? [{ what: `and ${more} more`, where: "PROGRESS.md", status: "open", context }]
      : [],
  ];
}

function gitRows({ branch, lastCommit, dirty }: Standing): Item[] {
  const isDirty = dirty.length > 0;
  const treeRow = {
    what: isDirty ? plural(dirty.length, "uncommitted change") : "nothing uncommitted",
    where: "working tree",
    status: isDirty ? "dirty" : "clean",
    context: isDirty ? firstFew(dirty.map(shownPath)) : `on ${branch}`,
  };
  if (!lastCommit) return [treeRow];
  const { subject, id, time } = lastCommit;
  return [{
    what: subject,
    where: id.slice(0, 12),
    status: "last commit",
    context: `on ${branch}, ${dayOf(time)}`,
  }, treeRow];
}

async function allProjects(roster: readonly RosterEntry[]): Promise<Orientation> {
  using scratch = scratchFolder();
  const lines: ReturnType<typeof lineOf>[] = [];
  const queue = roster.entries();
  await Promise.all(Array.from({ length: AT_ONCE }, async () => {
    for (const [at, entry] of queue) {
      lines[at] = lineOf(entry, await readProject(entry, scratch.config));
    }
  }));
  const inFlight = lines.filter((line) => line.inFlight).length;
  return {
    mode: "project",
    headline: `all projects · ${roster.length} total · ${inFlight} in flight`,
    range: { spec: "the roster, most recently active first" },
    notes: [],
    rows: lines.sort((a, b) => b.active - a.active).map(({ row }) => row),
  };
}

function lineOf(
  { tag, written }: RosterEntry,
  found: Project | string,
): { row: Item; active: number; inFlight: boolean } {
  if (typeof found === "string") {
    return { row: { what: tag, where: written, status: found }, active: -1, inFlight: false };
  }
  const { sessions, arc, git, unreadable } = found;
  const lead = leadOf(found);
  const times = [
    git?.lastCommit?.time.getTime(),
    timeIn(arc?.date),
    ...sessions.map(({ time }) => time),
  ];
  const active = Math.max(0, ...times.map((time) => time ?? 0));
  const latest = lead?.focus || arc?.title || git?.lastCommit?.subject;
  const status = [
    lead?.state,
    git?.dirty.length && `${git.dirty.length} uncommitted`,
    active && dayOf(new Date(active)),
    ...unreadable.map(({ file }) => `${file} unreadable`),
  ];
  return {
    row: {
      what: latest ? `${tag}: ${latest}` : tag,
      where: written,
      status: status.filter(Boolean).join(" · "),
    },
    active,
    inFlight: sessions.some(isInFlight),
  };
}
