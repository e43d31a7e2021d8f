import { join } from "node:path";
import { plural, withDots } from "../../base/text.ts";
import type { Repository } from "../../git/repository.ts";
import { type LooseEnds, looseEnds } from "../../git/standing.ts";
import { modifiedAt } from "../../input/read_input.ts";
import { commitRows } from "../commit_rows.ts";
import { dayOf } from "../files/dates.ts";
import type { Arc } from "../files/progress.ts";
import { fromHome } from "../files/roster.ts";
import type { Item, Orientation } from "../orientation.ts";
import { behindBase, treeRow, waitingIn, waitingRows } from "./git_rows.ts";
import { gapsOf, lastActive, leadOf, type Project } from "./read_projects.ts";

const MOST_OPEN_ITEMS = 10;

/** A project in full. Each row has a line of context. */
export async function oneProject(project: Project, repository?: Repository): Promise<Orientation> {
  const { tag, written, folder, fault, sessions, arc, git, unreadable } = project;
  const [loose, last] = await Promise.all([
    repository && looseEnds(repository),
    repository && git?.lastCommit
      ? commitRows(repository, [git.lastCommit], () => "last commit")
      : [],
  ]);
  const touched = lastTouched(project, repository?.cwd ?? folder, loose);
  const headline = withDots(
    tag,
    fault,
    leadOf(project)?.state,
    ...git ? waitingIn(git) : [],
    git && loose && behindBase(git, loose),
    written && fromHome(folder),
    touched && `last touched ${dayOf(new Date(touched))}`,
  );
  return {
    mode: "project",
    headline,
    range: { spec: `the project in ${written || tag}${git ? `, on ${git.branch}` : ""}` },
    gaps: gapsOf(project),
    notes: arc?.doubts ?? [],
    rows: [
      ...fault ? [{ what: tag, where: written, status: fault }] : [],
      ...git && loose ? waitingRows(git, loose) : [],
      ...sessions.flatMap(sessionRows),
      ...arc ? arcRows(arc) : [],
      ...last,
      ...git ? [treeRow(git)] : [],
      ...unreadable.map(({ file, reason }) => ({
        what: "could not be read",
        where: file,
        status: "unreadable",
        context: reason,
      })),
    ],
  };
}

function lastTouched(project: Project, top: string, loose?: LooseEnds): number {
  const edits = project.git?.dirty.slice(0, 1000).map((path) => modifiedAt(join(top, path)));
  const stashed = (loose?.stashes[0]?.seconds ?? 0) * 1000;
  return Math.max(
    lastActive(project),
    stashed,
    loose?.branches[0]?.tip.time.getTime() ?? 0,
    ...edits ?? [],
  );
}

function sessionRows(
  { file, state, focus, next, prompt, pending, excerpt }: Project["sessions"][number],
): Item[] {
  const nextOf = (next: string): string => next ? `next: ${next}` : "no next action is recorded";
  const own = excerpt
    ? {
      what: excerpt,
      where: file,
      status: state || "quoted",
      context: next ? nextOf(next) : "as the file has it",
    }
    : { what: focus || "no focus is recorded", where: file, status: state, context: nextOf(next) };
  return [
    own,
    ...prompt && state !== "wrapup"
      ? [{ what: "a prompt for the next session", where: file, status: "ready", context: prompt }]
      : [],
    ...pending.map(({ focus, next }) => ({
      what: focus,
      where: file,
      status: "pending handoff",
      context: nextOf(next),
    })),
  ];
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
      context: first?.text ?? plural(open.length, "open item"),
    },
    ...open.slice(0, MOST_OPEN_ITEMS).map(({ text, line, status, under }) => ({
      what: text,
      where: `PROGRESS.md:${line}`,
      status,
      context: `from ${under}`,
    })),
    ...more > 0
      ? [{ what: `and ${more} more`, where: "PROGRESS.md", status: "open", context }]
      : [],
  ];
}
