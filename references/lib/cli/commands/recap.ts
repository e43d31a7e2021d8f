/** `recap`: chooses the mode. A session and an arc fall back on whatever is known. */
import { RecapError } from "../../base/errors.ts";
import { plural } from "../../base/text.ts";
import type { Terminal } from "../../faces/terminal.ts";
import { findRepository } from "../../git/repository.ts";
import { isFolder, readText } from "../../input/read_input.ts";
import { commit, type History, range, since, today, transfer } from "../../orient/history.ts";
import { nearestWith, readNotes } from "../../orient/notes.ts";
import { drawOrientation, type Orientation, withNote } from "../../orient/orientation.ts";
import { project } from "../../orient/project.ts";
import type { Protocol, Reply } from "../../protocol.ts";
import type { Command } from "../parse_args.ts";

export async function recap(call: Command, protocol: Protocol, screen: Terminal): Promise<Reply> {
  const { repo = ".", format, unknownMode } = call;
  if (!isFolder(repo)) throw new RecapError(`${repo} is not a folder; give --repo one`);
  const found = await orient(call, protocol);
  const orientation = unknownMode === undefined
    ? found
    : withNote(`"${unknownMode}" is not a mode, so this is the session`, found);
  return { output: await drawOrientation(orientation, screen, format) };
}

async function orient(command: Command, protocol: Protocol): Promise<Orientation> {
  const { mode = "session", target, range: request, since: date } = command;
  if (request || date !== undefined) {
    const history = await openHistory(command, protocol);
    if (typeof history === "string") throw new RecapError(history);
    return request ? await range(history, request) : await since(history, date ?? "");
  }
  if (mode === "session") return await session(command, protocol);
  if (mode === "arc") return await arc(command, protocol);
  if (mode === "project") return await project(command);
  const history = await openHistory(command, protocol);
  if (typeof history === "string") {
    return { mode, headline: "no history", range: { spec: "none" }, notes: [history], rows: [] };
  }
  return await (mode === "commit" ? commit(history, target) : transfer(history, mode));
}

/** A history, or why there is none. */
async function openHistory({ repo }: Command, { gatedRecap }: Protocol): Promise<History | string> {
  const repository = await findRepository(repo);
  return "cause" in repository ? repository.cause : {
    repository,
    recapOf: async (range, countsOnly) => (await gatedRecap({ repo, range, countsOnly })).recap,
  };
}

async function readRows({ rows }: Command): Promise<Orientation["rows"] | undefined> {
  if (rows === undefined) return undefined;
  return (await import("../../input/forms.ts")).parseRows(readText(rows, "rows"));
}

async function session(command: Command, protocol: Protocol): Promise<Orientation> {
  const headed = (body: Omit<Orientation, "mode" | "headline">): Orientation => (
    { mode: "session", headline: `this session · ${plural(body.rows.length, "change")}`, ...body }
  );
  const rows = await readRows(command);
  if (rows) return headed({ range: { spec: "this conversation" }, notes: [], rows });

  const history = await openHistory(command, protocol);
  const why = "only a model knows a conversation, and no --rows were given";
  return typeof history === "string"
    ? headed({ range: { spec: "none" }, notes: [why, history], rows: [] })
    : headed({ ...await today(history), notes: [`${why}; this is what git knows of today`] });
}

async function arc(command: Command, protocol: Protocol): Promise<Orientation> {
  const folder = nearestWith(command.repo ?? ".", "PROGRESS.md");
  const { arc, unreadable = [] } = folder ? await readNotes(folder) : {};
  const failure = unreadable.find(({ file }) => file === "PROGRESS.md");
  if (!arc) {
    const why = !folder
      ? "there is no PROGRESS.md here or above"
      : `PROGRESS.md has no arc (${failure?.reason ?? "it has no heading"})`;
    return withNote(`${why}, so this is the session`, await session(command, protocol));
  }
  const noted = [...new Set([...arc.items, ...arc.open])]
    .map(({ text, line, status }) => ({ what: text, where: `PROGRESS.md:${line}`, status }));
  return {
    mode: "arc",
    headline: `arc since PROGRESS ${arc.date ?? `"${arc.title}"`} entry`,
    range: { spec: `PROGRESS.md from line ${arc.line}, ${arc.title}` },
    notes: arc.doubts,
    // This conversation is the newest part of the arc, and must not be what a long list loses.
    rows: [...await readRows(command) ?? [], ...noted],
  };
}
