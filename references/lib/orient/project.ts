/** `recap project`: one project in full, or a row for each of many. */
import { basename, dirname, join, resolve } from "node:path";
import { heaviestFirst } from "../base/collections.ts";
import { asValue, RecapError } from "../base/errors.ts";
import { firstFew, grouped, plural, shownPath, withDots } from "../base/text.ts";
import { countUnpushed, nearestBase, readReflog } from "../git/branches.ts";
import { countCommits, findCommit, headCommits, listCommits, revList } from "../git/commits.ts";
import { locators, type Repository, requireRepository } from "../git/repository.ts";
import { NoRepository } from "../git/run_git.ts";
import { readStanding, type Standing, STRAY, strayBranches } from "../git/standing.ts";
import { exists, isFolder, readText, statOf } from "../input/read_input.ts";
import type { Commit } from "../recap/types.ts";
import { redact } from "../secrets/redact.ts";
import { dayOf, timeIn } from "./dates.ts";
import { commitRows } from "./history.ts";
import { frontMatter, nearestWith, type ProjectNotes, readNotes, type Session } from "./notes.ts";
import { type Orientation, type StatusRow, withNote } from "./orientation.ts";
import type { LatestArc } from "./progress.ts";

/** The nearest project, the one that `target` stands for, or all of them. */
export async function project(
  asked: { repo?: string; target?: string; within?: string; roster?: string },
): Promise<Orientation> {
  const { repo: start = ".", target: name, within } = asked;
  if (within !== undefined) {
    const entries = repositoriesIn(resolve(start, withHome(within)));
    return await allProjects(entries, `the repositories in ${within}`);
  }
  if (name === undefined) {
    if (asked.repo !== undefined || locators().length === 0) return await nearestProject(start);
    const located = await requireRepository();
    return await inFull({ tag: located.name, written: located.name, folder: located.cwd }, located);
  }

  const roster = readRoster(asked.roster);
  const entry = roster?.find(({ tag }) => tag === name);
  if (entry) return await inFull(entry);
  if (name.toLowerCase() === "all") {
    if (!roster) throw new RecapError(NO_ROSTER);
    return await allProjects(roster, "the roster");
  }
  const tags = roster?.map(({ tag }) => tag).join(", ");
  if (roster) throw new RecapError(`no project is tagged ${name}; the tags are ${tags}`);
  const folder = resolve(start, withHome(name));
  if (!isFolder(folder)) throw new RecapError(`${name} is not a folder, and ${NO_ROSTER}`);
  return await inFull({ tag: basename(folder), written: name, folder });
}

function repositoriesIn(parent: string): Entry[] {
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

/** Whatever is wrong with one project is marked on it, and stops no other. */
async function readProject(entry: Entry, located?: Repository, head?: Commit): Promise<Project> {
  const { written, folder } = entry;
  const fault = written ? "folder is missing" : "no path in the roster";
  if (!written || !isFolder(folder)) return { ...entry, ...NO_NOTES, fault };
  const notes = await readNotes(folder);
  const git = await readStanding(folder, located, head).catch(asValue);
  if (git instanceof NoRepository) return { ...entry, ...notes };
  if (!(git instanceof RecapError)) return { ...entry, ...notes, git };
  const unreadable = [...notes.unreadable, { file: ".git", reason: git.message }];
  return { ...entry, ...notes, unreadable };
}

interface Project extends Entry, ProjectNotes {
  readonly git?: Standing;
  /** What is wrong with the project's entry, where nothing could be read. */
  readonly fault?: string;
}

/** Enough gits to keep the cores busy, and few enough for any limit on open files. */
const AT_ONCE = 8;
const NO_NOTES: ProjectNotes = { sessions: [], arc: undefined, unreadable: [] };
const MOST = { openItems: 10, branches: 5, edits: 1000 };

function row(what: string, where: string, status: string, context?: string): StatusRow {
  return { what, where, status, context };
}

async function allProjects(entries: readonly Entry[], source: string): Promise<Orientation> {
  const tops = entries.map(({ folder }) => folder).filter((folder) => exists(join(folder, ".git")));
  const heads = await headCommits(tops);
  const projects: Project[] = [];
  const queue = entries.entries();
  async function work(): Promise<void> {
    for (const [at, one] of queue) {
      projects[at] = await readProject(one, undefined, heads.get(one.folder));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const inFlight = projects.filter(({ sessions }) => sessions.some(isInFlight));
  const inOrder = heaviestFirst(projects, (one) => one.fault ? -1 : lastActive(one));
  return {
    mode: "project",
    headline: `all projects · ${projects.length} total · ${inFlight.length} in flight`,
    range: { spec: `${source}, most recently active first` },
    gaps: projects.flatMap(gapsOf),
    notes: [],
    rows: inOrder.map(summaryRow),
  };
}

function summaryRow(project: Project): StatusRow {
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

/** Whatever is waiting comes first. */
async function inFull(entry: Entry, located?: Repository): Promise<Orientation> {
  const project = await readProject(entry, located);
  const { tag, written, folder, fault, sessions, arc, git, unreadable } = project;
  const repository = git && (located ?? await requireRepository(folder));
  const lag = repository && await behindBase(repository, git.upstream);
  const touched = Math.max(lastActive(project), repository ? await lastWork(repository, git) : 0);
  const last = repository && git.lastCommit &&
    await commitRows(repository, ["-1", git.lastCommit.id], "last commit");
  const when = touched && `last touched ${dayOf(touched)}`;
  return {
    mode: "project",
    headline: withDots(tag, stateOf(project), lag, written && fromHome(folder), when),
    range: { spec: `the project in ${written || tag}${git ? `, on ${git.branch}` : ""}` },
    gaps: gapsOf(project),
    notes: arc?.doubts ?? [],
    rows: [
      ...fault ? [row(tag, written, fault)] : [],
      ...repository ? await Array.fromAsync(waitingRows(repository, git, lag)) : [],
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

function isInFlight({ state, pending }: Session): boolean {
  return state === "in-progress" || state === "handoff" || pending.length > 0;
}

/** The session that speaks for a project: the first that is in flight, or else its own. */
function leadOf({ sessions }: Project): Session | undefined {
  return sessions.find(isInFlight) ?? sessions[0];
}

/** Zero where nothing is dated. */
function lastActive({ git, arc, sessions }: Project): number {
  const times = [git?.lastCommit?.time, timeIn(arc?.date), ...sessions.map(({ time }) => time)];
  return Math.max(...times.map((time) => Number(time ?? 0)));
}

/** The time of the latest edit, stash or commit on another branch. */
async function lastWork(repository: Repository, { dirty }: Standing): Promise<number> {
  const [aside] = await listCommits(repository, ["-1", ...STRAY, "--branches", "refs/stash"]);
  const edits = dirty.slice(0, MOST.edits).map((path) => statOf(join(repository.cwd, path))?.mtime);
  return Math.max(...[aside?.time, ...edits].map((time) => time?.getTime() ?? 0));
}

/** `handoff · rebase in progress · 2 ahead · 5 behind`. */
function stateOf(project: Project): string {
  const { operations = [], ahead, behind } = project.git ?? {};
  const stopped = operations.map((name) => `${name} in progress`);
  const gap = [ahead && `${ahead} ahead`, behind && `${behind} behind`];
  return withDots(project.fault, leadOf(project)?.state, ...stopped, ...gap);
}

/** `5 behind its base, origin/main`. Where the base is the upstream, that is said already. */
async function behindBase(repository: Repository, upstream?: string): Promise<string | undefined> {
  const head = await findCommit(repository, "HEAD");
  const base = head && await nearestBase(repository, head.id);
  const behind = base && base.name !== upstream && await countCommits(repository, base.id, "^HEAD");
  return behind ? `${grouped(behind)} behind its base, ${base.name}` : undefined;
}

async function* waitingRows(repository: Repository, standing: Standing, lag?: string) {
  const { branch, operations, conflicts, upstream, ahead, behind, isGone } = standing;
  const hasRemote = (await revList(repository, "-1", "--remotes")).length > 0;
  const state = conflicts ? `${plural(conflicts, "file")} in conflict` : "no file is in conflict";
  for (const name of operations) yield row(`a ${name} is in progress`, branch, "stopped", state);

  const fetched = "as of the last fetch";
  if (ahead && behind) {
    yield row(`${ahead} ahead and ${behind} behind ${upstream}`, branch, "diverged", fetched);
  } else if (ahead) yield row(`${ahead} ahead of ${upstream}`, branch, "ahead", fetched);
  else if (behind) yield row(`${behind} behind ${upstream}`, branch, "behind", fetched);
  if (lag) yield row(lag, branch, "behind", hasRemote ? fetched : "there is no remote");
  const isUntracked = hasRemote && (!upstream || isGone) && operations.length === 0;
  const unpushed = isUntracked && await countUnpushed(repository);
  const why = upstream ? `${upstream} is gone` : "it has no upstream";
  if (unpushed) yield row(plural(unpushed, "unpushed commit"), branch, "unpushed", why);

  const stashes = await readReflog(repository, "refs/stash");
  if (stashes[0]) {
    const what = `${stashes.length} ${stashes.length === 1 ? "stash" : "stashes"}`;
    const { seconds, subject } = stashes[0];
    yield row(what, "stash@{0}", "stashed", `${dayOf(seconds * 1000)} · ${redact(subject)}`);
  }

  const others = (await strayBranches(repository)).filter(({ name }) => name !== branch);
  const status = hasRemote ? "unpushed" : "unmerged";
  for (const { name, id } of others.slice(0, MOST.branches)) {
    const own = await listCommits(repository, [...STRAY, id]);
    const context = own[0] && `${dayOf(own[0].time)} · ${own[0].subject}`;
    yield row(`${plural(own.length, "commit")} on another branch`, name, status, context);
  }
  const more = others.length - MOST.branches;
  if (more > 0) yield row(`and ${more} more such branch${more === 1 ? "" : "es"}`, "", status);
}

function sessionRows(session: Session): StatusRow[] {
  const { file, state, focus, next, prompt, pending, excerpt } = session;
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

function* arcRows({ title, line, items, open }: LatestArc): Generator<StatusRow> {
  const opening = items.find((item) => !open.includes(item))?.text;
  const context = opening ?? plural(open.length, "open item");
  yield row(title, `PROGRESS.md:${line}`, "latest arc", context);
  for (const { text, line, status, under } of open.slice(0, MOST.openItems)) {
    yield row(text, `PROGRESS.md:${line}`, status, `from ${under}`);
  }
  const more = open.length - MOST.openItems;
  if (more > 0) yield row(`and ${more} more`, "PROGRESS.md", "open", `from ${title}`);
}

function treeRow({ branch, dirty }: Standing): StatusRow {
  const names = firstFew(dirty.map(shownPath));
  return dirty.length > 0
    ? row(plural(dirty.length, "uncommitted change"), "working tree", "dirty", names)
    : row("nothing uncommitted", "working tree", "clean", `on ${branch}`);
}

/** The roster lists a person's projects, as the aria-knowledge plugin keeps it. */
const ROSTER_FILE = "aria-knowledge.local.md";
const USUAL_FOLDERS = [".claude", ".gemini/antigravity"];

const NO_ROSTER =
  `there is no roster of projects; name their folder, as in recap project all ~/code, write ~/.claude/${ROSTER_FILE} with the three lines "---", ` +
  '"projects_list: shop:~/code/shop,site:~/code/site" and "---", or give --roster FILE';

/** A project in the roster, or one that stands in for such. */
interface Entry {
  readonly tag: string;
  /** As the roster spells it; empty where it gives none. */
  readonly written: string;
  readonly folder: string;
}

/** The roster in `file`, or in the first usual place that has one. */
function readRoster(file?: string): Entry[] | undefined {
  const usual = USUAL_FOLDERS.map((folder) => join(home(), folder, ROSTER_FILE)).filter(exists);
  for (const path of file === undefined ? usual : [file]) {
    const settings = frontMatter(readText(path, "roster"));
    const knowledge = settings.get("knowledge_folder");
    const bases = [
      home(),
      dirname(path),
      ".",
      settings.get("pm_projects_root") || "~/Projects",
      ...knowledge ? [dirname(knowledge)] : [],
    ].map(withHome);
    const pairs = (settings.get("projects_list") ?? "").split(",").map((pair) => pair.trim())
      .filter(Boolean);
    if (pairs.length > 0) return pairs.map((pair) => entryOf(pair, bases));
    if (file !== undefined) {
      throw new RecapError(`${file} has no "projects_list: tag:path,…" line in its front matter`);
    }
  }
}

function entryOf(pair: string, bases: readonly string[]): Entry {
  const [tag = "", ...rest] = pair.split(":");
  const written = rest.join(":").trim();
  const places = bases.map((base) => resolve(base, withHome(written)));
  return { tag: tag.trim(), written, folder: places.find(exists) ?? places[0] ?? "" };
}

function withHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, home);
}

/** The reverse of `withHome`. */
function fromHome(path: string): string {
  return `${path}/`.startsWith(`${home()}/`) ? `~${path.slice(home().length)}` : path;
}

function home(): string {
  return Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? ".";
}
