import { shownPath } from "../../base/paths.ts";
import { firstFew, plural } from "../../base/text.ts";
import type { Standing } from "../../git/standing.ts";
import { shortId } from "../../recap/ends.ts";
import { dayOf } from "../files/dates.ts";
import type { Arc } from "../files/progress.ts";
import type { Item, Orientation } from "../orientation.ts";
import { leadOf, type Project } from "./read_projects.ts";

const MOST_OPEN_ITEMS = 10;

/** A project in full. Each row has a line of context. */
export function oneProject(project: Project): Orientation {
  const { tag, written, fault, sessions, arc, git, unreadable } = project;
  return {
    mode: "project",
    headline: `${tag} · ${fault ?? (leadOf(project)?.state || "no session state")}`,
    range: { spec: `the project in ${written || tag}` },
    notes: arc?.doubts ?? [],
    rows: [
      ...fault ? [{ what: tag, where: written, status: fault }] : [],
      ...sessions.flatMap(sessionRows),
      ...arc ? arcRows(arc) : [],
      ...git ? gitRows(git) : [],
      ...unreadable.map(({ file, reason }) => ({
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
    where: shortId(id),
    status: "last commit",
    context: `on ${branch}, ${dayOf(time)}`,
  }, treeRow];
}
