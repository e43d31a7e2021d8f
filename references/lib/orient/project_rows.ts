/** One project in full, or a row for each of many. Whatever is waiting comes first. */
import { join } from "node:path";
import { shownPath } from "../base/paths.ts";
import { firstFew, grouped, plural, withDots } from "../base/text.ts";
import type { Repository } from "../git/repository.ts";
import { type LooseEnds, looseEnds, type Standing } from "../git/standing.ts";
import { modifiedAt } from "../input/read_input.ts";
import { redact } from "../secrets/redact.ts";
import { dayOf, timeIn } from "./dates.ts";
import { commitRows } from "./history.ts";
import { isInFlight, type ProjectNotes, type Session } from "./notes.ts";
import type { Item, Orientation } from "./orientation.ts";
import type { Arc } from "./progress.ts";
import { fromHome, type RosterEntry } from "./roster.ts";

export interface Project extends RosterEntry, ProjectNotes {
  readonly git?: Standing;
  /** What is wrong with the project's entry, where nothing could be read. */
  readonly fault?: string;
}

const MOST_OPEN_ITEMS = 10;

function row(what: string, where: string, status: string, context?: string): Item {
  return { what, where, status, context };
}

export function allProjects(projects: readonly Project[], source: string): Orientation {
  const inFlight = projects.filter(({ sessions }) => sessions.some(isInFlight));
  const inOrder = projects.toSorted((a, b) =>
    lastActive(b) - lastActive(a) || Number(Boolean(a.fault)) - Number(Boolean(b.fault))
  );
  return {
    mode: "project",
    headline: `all projects · ${projects.length} total · ${inFlight.length} in flight`,
    range: { spec: `${source}, most recently active first` },
    gaps: projects.flatMap(gapsOf),
    notes: [],
    rows: inOrder.map(summaryRow),
  };
}

function summaryRow(project: Project): Item {
  const { tag, written, arc, git, unreadable } = project;
  const [lead, active] = [leadOf(project), lastActive(project)];
  const latest = lead?.focus || lead?.excerpt || arc?.title || git?.lastCommit?.subject;
  const status = withDots(
    stateOf(project),
    git?.dirty.length && `${git.dirty.length} uncommitted`,
    active && dayOf(active),
    ...unreadable.map(({ file }) => `${file} unreadable`),
  );
  return row(latest ? `${tag}: ${latest}` : tag, written, status);
}

export async function oneProject(project: Project, repository?: Repository): Promise<Orientation> {
  const { tag, written, folder, fault, sessions, arc, git, unreadable } = project;
  const [loose, last] = await Promise.all([
    repository && looseEnds(repository),
    repository && git?.lastCommit &&
    commitRows(repository, ["-1", git.lastCommit.id], "last commit"),
  ]);
  const touched = Math.max(
    lastActive(project),
    (loose?.stashes[0]?.seconds ?? 0) * 1000,
    loose?.branches[0]?.tip.time.getTime() ?? 0,
    ...git?.dirty.slice(0, 1000).map((path) => modifiedAt(join(`${repository?.cwd}`, path))) ?? [],
  );
  const headline = withDots(
    tag,
    stateOf(project),
    git && loose && behindBase(git, loose),
    written && fromHome(folder),
    touched && `last touched ${dayOf(touched)}`,
  );
  return {
    mode: "project",
    headline,
    range: { spec: `the project in ${written || tag}${git ? `, on ${git.branch}` : ""}` },
    gaps: gapsOf(project),
    notes: arc?.doubts ?? [],
    rows: [
      ...fault ? [row(tag, written, fault)] : [],
      ...git && loose ? waitingRows(git, loose) : [],
      ...sessions.flatMap(sessionRows),
      ...arc ? arcRows(arc) : [],
      ...last?.rows ?? [],
      ...git ? [treeRow(git)] : [],
      ...unreadable.map(({ file, reason }) => row("could not be read", file, "unreadable", reason)),
    ],
  };
}

function gapsOf({ tag, unreadable }: Project): string[] {
  return unreadable.flatMap(({ file, reason }) => file === ".git" ? `${tag}: ${reason}` : []);
}

/** The session that speaks for a project: the first that is in flight, or else its own. */
function leadOf({ sessions }: Project): Session | undefined {
  return sessions.find(isInFlight) ?? sessions[0];
}

/** Zero where nothing is dated. */
function lastActive({ git, arc, sessions }: Project): number {
  const times = [
    git?.lastCommit?.time.getTime(),
    timeIn(arc?.date),
    ...sessions.map((one) => one.time),
  ];
  return Math.max(...times.map((time) => time ?? 0));
}

/** `handoff · rebase in progress · 2 ahead · 5 behind`. */
function stateOf(project: Project): string {
  const { operations = [], ahead, behind } = project.git ?? {};
  const stopped = operations.map((name) => `${name} in progress`);
  const gap = [ahead && `${ahead} ahead`, behind && `${behind} behind`];
  return withDots(project.fault, leadOf(project)?.state, ...stopped, ...gap);
}

/** `5 behind its base, origin/main`. Where the base is the upstream, that is said already. */
function behindBase({ upstream }: Standing, { base }: LooseEnds): string | undefined {
  const isNews = base && base.behind > 0 && base.name !== upstream;
  return isNews ? `${grouped(base.behind)} behind its base, ${base.name}` : undefined;
}

function* waitingRows(standing: Standing, loose: LooseEnds): Generator<Item> {
  const { branch, operations, conflicts, upstream, ahead, behind, isGone } = standing;
  const { stashes, unpushed, branches, more, hasRemote } = loose;
  const state = conflicts ? `${plural(conflicts, "file")} in conflict` : "no file is in conflict";
  for (const name of operations) yield row(`a ${name} is in progress`, branch, "stopped", state);

  const fetched = "as of the last fetch";
  if (ahead && behind) {
    yield row(`${ahead} ahead and ${behind} behind ${upstream}`, branch, "diverged", fetched);
  } else if (ahead) yield row(`${ahead} ahead of ${upstream}`, branch, "ahead", fetched);
  else if (behind) yield row(`${behind} behind ${upstream}`, branch, "behind", fetched);
  const lag = behindBase(standing, loose);
  if (lag) yield row(lag, branch, "behind", hasRemote ? fetched : "there is no remote");
  if ((!upstream || isGone) && unpushed > 0 && operations.length === 0) {
    const why = upstream ? `${upstream} is gone` : "it has no upstream";
    yield row(plural(unpushed, "unpushed commit"), branch, "unpushed", why);
  }

  if (stashes[0]) {
    const what = `${stashes.length} ${stashes.length === 1 ? "stash" : "stashes"}`;
    const { seconds, subject } = stashes[0];
    yield row(what, "stash@{0}", "stashed", `${dayOf(seconds * 1000)} · ${redact(subject)}`);
  }
  const status = hasRemote ? "unpushed" : "unmerged";
  for (const { name, count, tip } of branches.filter(({ name }) => name !== branch)) {
    const context = `${dayOf(tip.time)} · ${tip.subject}`;
    yield row(`${plural(count, "commit")} on another branch`, name, status, context);
  }
  if (more) yield row(`and ${more} more such ${more === 1 ? "branch" : "branches"}`, "", status);
}

function sessionRows({ file, state, focus, next, prompt, pending, excerpt }: Session): Item[] {
  const nextOf = (next: string): string => next ? `next: ${next}` : "no next action is recorded";
  const isReady = prompt && state !== "wrapup";
  return [
    excerpt
      ? row(excerpt, file, state || "quoted", next ? nextOf(next) : "as the file has it")
      : row(focus || "no focus is recorded", file, state, nextOf(next)),
    ...isReady ? [row("a prompt for the next session", file, "ready", prompt)] : [],
    ...pending.map(({ focus, next }) => row(focus, file, "pending handoff", nextOf(next))),
  ];
}

function* arcRows({ title, line, items, open }: Arc): Generator<Item> {
  const opening = items.find((item) => !open.some((one) => one === item))?.text;
  yield row(
    title,
    `PROGRESS.md:${line}`,
    "latest arc",
    opening ?? plural(open.length, "open item"),
  );
  for (const { text, line, status, under } of open.slice(0, MOST_OPEN_ITEMS)) {
    yield row(text, `PROGRESS.md:${line}`, status, `from ${under}`);
  }
  const more = open.length - MOST_OPEN_ITEMS;
  if (more > 0) yield row(`and ${more} more`, "PROGRESS.md", "open", `from ${title}`);
}

function treeRow({ branch, dirty }: Standing): Item {
  const [what, names] = [
    plural(dirty.length, "uncommitted change"),
    firstFew(dirty.map(shownPath)),
  ];
  return dirty.length > 0
    ? row(what, "working tree", "dirty", names)
    : row("nothing uncommitted", "working tree", "clean", `on ${branch}`);
}
