import { readBytes, readText } from "../input/read_input.ts";
import type { Protocol } from "../protocol.ts";
import { VERSION } from "../recap/identity.ts";
import { firstWord } from "./flags.ts";
import { type Command, type DiffCommand, parseArgs } from "./parse_args.ts";
import {
  hookFailure,
  hookMessage,
  inTerminal,
  type Reply,
  showProgress,
  terminal,
} from "./terminal.ts";

/** Runs the command line and gives its exit code. */
export function run(args: readonly string[], protocol: Protocol): Promise<number> {
  const outcome = async (): Promise<Reply> => await dispatch(parseArgs(args), protocol);
  if (firstWord(args) !== "hook") return inTerminal(outcome);
  // To Claude Code, a hook's exit 2 is an order that the model go on.
  return inTerminal(() => outcome().catch((error) => hookMessage(hookFailure(error))));
}

/** The other commands load on demand, so that a plain recap pays for none of them. */
export async function dispatch(command: Command, protocol: Protocol): Promise<Reply> {
  switch (command.name) {
    case "help":
      return { output: (await import("./help.ts")).help() };
    case "version":
      return { output: `diff-recap ${VERSION}\n` };
    case "diff":
      return await diff(command, protocol);
    case "brief":
      return await (await import("./commands/brief.ts")).brief(command, protocol);
    case "verify":
      return await (await import("./commands/verify.ts")).verify(command);
    case "overlay":
      return await (await import("./commands/overlay.ts")).overlay(command, protocol);
    case "hook":
      return await (await import("./commands/hook.ts")).hook(protocol);
    case "recap":
      return await (await import("./commands/recap.ts")).recap(command, protocol);
  }
}

/** The recap itself, alone or inside a description. */
export async function diff(command: DiffCommand, { diffRecap }: Protocol): Promise<Reply> {
  const { into, labels, under } = command;
  return await diffRecap({
    ...command,
    labels: labels === undefined ? undefined : await readText(labels, "labels"),
    description: into === undefined ? undefined : await readBytes(into, "description"),
    under: under === undefined ? undefined : await readText(under, "description"),
    countsOnly: command["counts-only"],
    onProgress: showProgress,
    terminal: Deno.stdout.isTerminal() ? terminal() : undefined,
  });
}
