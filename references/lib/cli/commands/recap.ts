import { RecapError } from "../../base/errors.ts";
import { plural } from "../../base/text.ts";
import { findRepository } from "../../git/repository.ts";
import { isFolder, readText } from "../../input/read_input.ts";
import { drawOrientation } from "../../orient/draw.ts";
import { commit, pull, push, range, since, today } from "../../orient/history.ts";
import { nearestWith, readNotes } from "../../orient/notes.ts";
import {
  type History,
  type Orientation,
  type StatusRow,
  withNote,
} from "../../orient/orientation.ts";
import { project } from "../../orient/project.ts";
import type { Protocol } from "../../protocol.ts";
import type { RecapCommand } from "../parse_args.ts";
import { type Reply, terminal } from "../terminal.ts";

/** A history, or why there is none. */
type OpenHistory = () => Promise<History | string>;

export async function recap(command: RecapCommand, { gatedRecap }: Protocol): Promise<Reply> {
  const { repo, format = "text", unknownMode } = command;
  if (!isFolder(repo ?? ".")) throw new RecapError(`${repo} is not a folder; give --repo one`);
  const openHistory: OpenHistory = async () => {
    const repository = await findRepository(repo);
    if ("cause" in repository) return repository.cause;
    return {
      repository,
      recapOf: async (range, countsOnly) => (await gatedRecap({ repo, range, countsOnly })).recap,
    };
  };

  const found = await orient(command, repo ?? ".", openHistory);
  const orientation = unknownMode === undefined
    ? found
    : withNote(`"${unknownMode}" is not a mode, so this is the session`, found);
  return { output: await drawOrientation(orientation, format, terminal()) };
}

async function orient(
  command: RecapCommand,
  folder: string,
  openHistory: OpenHistory,
): Promise<Orientation> {
  const { mode, target, commits: request, since: date } = command;
  if (request || date !== undefined) {
    const history = await openHistory();
    if (typeof history === "string") throw new RecapError(history);
    return request ? await range(history, request) : await since(history, date ?? "");
  }
  switch (mode) {
    case "session":
      return await session(await readRows(command.rows), openHistory);
    case "arc":
      return await arc(folder, await readRows(command.rows), openHistory);
    case "project":
      return await project(command);
    default: {
      const history = await openHistory();
      if (typeof history !== "string") return await { commit, push, pull }[mode](history, target);
      return { mode, headline: "no history", range: { spec: "none" }, notes: [history], rows: [] };
    }
  }
}

async function readRows(file?: string): Promise<StatusRow[] | undefined> {
  if (file === undefined) return undefined;
  const { parseRows } = await import("../../orient/rows.ts");
  return parseRows(await readText(file, "rows"));
}

async function session(
  rows: readonly StatusRow[] | undefined,
  openHistory: OpenHistory,
): Promise<Orientation> {
  const headed = (body: Omit<Orientation, "mode" | "headline">): Orientation => (
    { mode: "session", headline: `this session · ${plural(body.rows.length, "change")}`, ...body }
  );
  if (rows) return headed({ range: { spec: "this conversation" }, notes: [], rows });

  const history = await openHistory();
  const why = "only a model knows a conversation, and no --rows were given";
  return typeof history === "string"
    ? headed({ range: { spec: "none" }, notes: [why, history], rows: [] })
    : headed({ ...await today(history), notes: [`${why}; this is what git knows of today`] });
}

async function arc(
  start: string,
  rows: readonly StatusRow[] | undefined,
  openHistory: OpenHistory,
): Promise<Orientation> {
  const folder = nearestWith(start, "PROGRESS.md");
  const { arc, unreadable = [] } = folder ? await readNotes(folder) : {};
  const failure = unreadable.find(({ file }) => file === "PROGRESS.md");
  if (!arc) {
    const why = !folder
      ? "there is no PROGRESS.md here or above"
      : `PROGRESS.md has no arc (${failure?.reason ?? "it has no heading"})`;
    return withNote(`${why}, so this is the session`, await session(rows, openHistory));
  }
  return {
    mode: "arc",
    headline: `arc since PROGRESS ${arc.date ?? `"${arc.title}"`} entry`,
    range: { spec: `PROGRESS.md from line ${arc.line}, ${arc.title}` },
    notes: arc.doubts,
    // This conversation is the newest part of the arc, and must not be what a long list loses.
    rows: [
      ...rows ?? [],
      ...[...new Set([...arc.items, ...arc.open])].map(({ text, line, status }) => ({
        what: text,
        where: `PROGRESS.md:${line}`,
        status,
      })),
    ],
  };
}
