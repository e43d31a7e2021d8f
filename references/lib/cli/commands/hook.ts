/** Claude Code's Stop hook: tells the user what the agent's work does and its message leaves out. */
import { lstatSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asValue, RecapError } from "../../base/errors.ts";
import { oneLine } from "../../base/text.ts";
import { isMentioned } from "../../facts/mentions.ts";
import { findCommit } from "../../git/commits.ts";
import { resolveRange } from "../../git/range_request.ts";
import { currentBranch, findRepository, type Repository } from "../../git/repository.ts";
import { parseJson, readText, reasonOf } from "../../input/read_input.ts";
import { sentencesIn } from "../../pasted/seen.ts";
import type { Protocol, Reply } from "../../protocol.ts";
import { shortHash } from "../../recap/identity.ts";
import { type Fact, MOST_STATED } from "../../recap/types.ts";
import { listedUnder, located } from "../../view/list.ts";

/** What is read of the host's input. */
interface StopEvent {
  readonly session_id: string;
  readonly cwd: string;
  readonly transcript_path?: string;
  readonly last_assistant_message?: string;
}

/** The host does not say which hook is speaking. */
const HEADING = "diff-recap: also in this change";

/** By a fact's `type`, whether it may make work pass for done, or lose data. */
const WORTH_TELLING: Readonly<Record<string, (fact: Fact) => boolean>> = {
  test: ({ change }) => change === "skipped" || change === "focused" || change === "removed",
  assertion: ({ from }) => from !== null,
  guard: ({ from }) => from !== null,
  check: () => true,
  value: ({ name, to }) => to === "false" && /strict|noImplicit|warningsAsErrors/i.test(`${name}`),
  suppression: () => true,
  stub: () => true,
  migration: ({ drops, empties, recreates }) => [drops, empties, recreates].flat().some(Boolean),
};

export async function hook(protocol: Protocol): Promise<Reply> {
  const event = parseJson(readText("-", "event"), "the event") as StopEvent | null;
  if (typeof event?.session_id !== "string" || typeof event.cwd !== "string") {
    throw new RecapError("hook needs Claude Code's Stop event, and this has no session_id or cwd");
  }
  return await omissions(event, protocol).then(toUser, (error) => {
    const [failure, memory] = [hookFailure(error), memoryOf(event)];
    memory.add([failure.output]);
    return memory.had(failure.output) ? toUser() : failure;
  });
}

export function hookFailure(error: unknown): Reply {
  return toUser(`diff-recap could not check the work: ${oneLine(reasonOf(error))}`);
}

/** Claude Code shows this to its user, and not to the model. */
function toUser(systemMessage?: string): Reply {
  return { output: systemMessage ? `${JSON.stringify({ systemMessage })}\n` : "" };
}

async function omissions(event: StopEvent, { gatedRecap }: Protocol): Promise<string | undefined> {
  const repository = await findRepository(event.cwd);
  if ("cause" in repository || !repository.hasWorktree) return;
  const base = await startOfWork(repository, event);
  const range = { kind: "worktree", base, untracked: !repository.hidesUntracked } as const;
  const { derived } = (await gatedRecap({ repo: event.cwd, range })).recap;
  const listed = derived?.statements.flatMap(({ facts }) => facts) ?? [];
  const worthy = listed.filter((fact) => WORTH_TELLING[fact.type]?.(fact));
  if (!derived || worthy.length === 0) return;

  const [memory, sentences] = [memoryOf(event), sentencesIn(event.last_assistant_message ?? "")];
  const isNews = (fact: Fact) =>
    !memory.had(identityOf(fact)) && !isMentioned(gistOf(fact), sentences ?? []);
  const told = new Set(listed).difference(new Set(worthy.filter(isNews)));
  const statements = derived.statements.filter(({ facts }) => facts.some((one) => !told.has(one)));
  const { inSight } = listedUnder(told, { statements }, MOST_STATED);
  // What the agent mentions is remembered too. What finds no room waits for the next turn.
  const shown = new Set(inSight.flatMap(({ facts }) => facts));
  memory.add(worthy.filter((fact) => told.has(fact) || shown.has(fact)).map(identityOf));
  if (inSight[0]) return [HEADING, ...inSight.map((line) => `- ${located(line)}`)].join("\n");
}

/** Where the branch left its base. With no base, where it stood as the conversation began. */
async function startOfWork(repository: Repository, event: StopEvent): Promise<string | undefined> {
  const [ends, branch] = await Promise.all([
    resolveRange(repository, { kind: "branch" }).catch(asValue),
    currentBranch(repository),
  ]);
  // A trunk with no remote copy is its own base.
  if ("base" in ends && ends.baseName !== branch?.name) return ends.base;
  const began = lstatSync(event.transcript_path ?? "", { throwIfNoEntry: false })?.birthtimeMs;
  if (began) return (await findCommit(repository, `@{@${Math.floor(began / 1000)} +0000}`))?.id;
}

/** Of a migration, only the losses need a mention. */
function gistOf(fact: Fact): Fact {
  const { type, path, drops, empties, recreates } = fact;
  return type === "migration" ? { type, path, text: "", drops, empties, recreates } : fact;
}

/** A fact stays the same when an edit above it shifts its line. */
function identityOf(fact: Fact): string {
  return JSON.stringify({ ...gistOf(fact), line: undefined });
}

/** A file of digests, of the texts that this conversation had before this turn. */
function memoryOf({ session_id }: StopEvent) {
  const digestOf = (text: string): string => shortHash([session_id, "\0", text], 32);
  const file = join(tmpdir(), `diff-recap-told-${digestOf("")}`);
  // Other users share the folder. A new file is its owner's alone, and a rename follows no link.
  const draft = Deno.makeTempFileSync({ dir: tmpdir(), prefix: "diff-recap-" });
  const old = lstatSync(file, { throwIfNoEntry: false });
  const isOwn = old?.isFile() && old.uid === lstatSync(draft).uid;
  const known = new Set(isOwn ? Deno.readTextFileSync(file).split("\n") : []);
  function add(texts: readonly string[]): void {
    Deno.writeTextFileSync(draft, [...known.union(new Set(texts.map(digestOf)))].join("\n"));
    if (isOwn || !old) Deno.renameSync(draft, file);
    else Deno.removeSync(draft);
  }
  return { add, had: (text: string): boolean => known.has(digestOf(text)) };
}
