/** Runs a command, and minds the process's edges: its two streams, its signals and its exit code. */
import { Buffer } from "node:buffer";
import { GateRefusal, RecapError } from "../base/errors.ts";
import { oneLine } from "../base/text.ts";
import type { Terminal } from "../faces/terminal.ts";
import { watchCleanUps } from "../git/run_git.ts";
import { readBytes, readText, reasonOf } from "../input/read_input.ts";
import type { Call, Protocol, Reply } from "../protocol.ts";
import { VERSION } from "../recap/identity.ts";
import { firstWord } from "./flags.ts";
import { type Command, parseArgs } from "./parse_args.ts";

/** Gives the exit code. Nothing is printed until the command has finished. */
export async function run(args: string[], protocol: Protocol): Promise<number> {
  watchCleanUps(catchSignals);
  try {
    const reply = await answer(args, protocol);
    reply.warnings?.forEach(complain);
    await print(!Deno.stdout.isTerminal() && reply.bytes || reply.output);
    reply.advice?.forEach(complain);
    return reply.exitCode ?? 0;
  } catch (error) {
    complain(error instanceof RecapError ? error.message : `unexpected error: ${reasonOf(error)}`);
    if (!(error instanceof GateRefusal)) return 2;
    error.faults.forEach(complain);
    return 1;
  }
}

async function answer(args: string[], protocol: Protocol): Promise<Reply> {
  try {
    return await dispatch(parseArgs(args), protocol);
  } catch (error) {
    if (firstWord(args) !== "hook") throw error;
    // To Claude Code, a hook's exit 2 is an order that the model go on.
    return (await import("./commands/hook.ts")).hookFailure(error);
  }
}

/** The other commands load on demand, so that a plain recap pays for none of them. */
export async function dispatch(command: Command, protocol: Protocol): Promise<Reply> {
  const gated = (more?: Call) => protocol.gatedRecap({ ...callOf(command), ...more });
  switch (command.name) {
    case "help":
      return { output: (await import("./help.ts")).HELP };
    case "version":
      return { output: `diff-recap ${VERSION}\n` };
    case "diff":
      return await protocol.diffRecap(callOf(command));
    case "brief": {
      const { writeBrief } = await import("../brief/write_brief.ts");
      return await writeBrief(await gated(), command.page ?? 1, command.into !== undefined);
    }
    case "verify": {
      const { verifier } = await import("./commands/verify.ts");
      return await verifier(command)(readText(command.target ?? "-", "recap"));
    }
    case "overlay":
      return await (await import("./commands/overlay.ts")).overlay(command, gated);
    case "hook":
      return await (await import("./commands/hook.ts")).hook(protocol);
    case "recap":
      return await (await import("./commands/recap.ts")).recap(command, protocol, terminal());
  }
}

/** A command as the protocol takes it, with the files that it names read. */
function callOf({ into, labels, under, ...command }: Command): Call {
  return {
    ...command,
    labels: labels === undefined ? undefined : readText(labels, "labels"),
    description: into === undefined ? undefined : readBytes(into, "description"),
    under: under === undefined ? undefined : readText(under, "description"),
    countsOnly: command["counts-only"],
    terminal: Deno.stdout.isTerminal() ? terminal() : undefined,
  };
}

const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

const LISTENERS = Object.entries(SIGNAL_EXITS)
  .filter(([signal]) => Deno.build.os !== "windows" || signal === "SIGINT")
  .map(([signal, code]) => [signal as Deno.Signal, () => Deno.exit(code)] as const);

/**
 * Exiting, unlike dying of a signal, stops git and removes the scratch index. But a caught signal
 * waits for a parser to finish, so none is caught while there is nothing to clean up.
 */
function catchSignals(isNeeded: boolean): void {
  for (const [signal, listener] of LISTENERS) {
    (isNeeded ? Deno.addSignalListener : Deno.removeSignalListener)(signal, listener);
  }
}

const WIDTH = { least: 20, withoutTerminal: 100 };
/** Folded for a smaller pane, a recap would say too little. A prompt stands above it and below. */
const HEIGHT = { least: 24, prompts: 2 };

/** What stdout is, or stands in for one. */
function terminal(): Terminal {
  const isOne = Deno.stdout.isTerminal();
  const size = isOne ? Deno.consoleSize() : undefined;
  const columns = Number(Deno.env.get("COLUMNS")) || size?.columns;
  const rows = Number(Deno.env.get("LINES")) || size?.rows;
  return {
    width: Math.max(WIDTH.least, columns || WIDTH.withoutTerminal),
    height: rows ? Math.max(HEIGHT.least, rows) - HEIGHT.prompts : undefined,
    hasColour: isOne && !Deno.noColor && Deno.env.get("TERM") !== "dumb",
  };
}

function complain(message: string): void {
  console.error("%s", `diff-recap: ${oneLine(message)}`);
}

async function print(output: string | Uint8Array): Promise<void> {
  const bytes = typeof output === "string" ? Buffer.from(output) : output;
  try {
    for (let at = 0; at < bytes.length;) at += await Deno.stdout.write(bytes.subarray(at));
  } catch (error) {
    // The reader has seen enough, as `head` does.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}
