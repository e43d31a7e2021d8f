import type { Protocol } from "../protocol.ts";
import { VERSION } from "../recap/identity.ts";
import type { Command } from "./command.ts";
import { diff } from "./commands/diff.ts";
import { help } from "./help.ts";
import { parseArgs } from "./parse_args.ts";
import { firstWord } from "./split_args.ts";
import { hookFailure, hookMessage, inTerminal, type Outcome } from "./terminal.ts";

/** Runs the command line and gives its exit code. */
export function run(args: readonly string[], protocol: Protocol): Promise<number> {
  const outcome = async (): Promise<Outcome> => await dispatch(parseArgs(args), protocol);
  if (firstWord(args) !== "hook") return inTerminal(outcome);
  // To Claude Code, a hook's exit 2 is an order that the model go on.
  return inTerminal(() => outcome().catch((error) => hookMessage(hookFailure(error))));
}

/** The other commands load on demand, so that a plain recap pays for none of them. */
export async function dispatch(command: Command, protocol: Protocol): Promise<Outcome> {
  switch (command.name) {
    case "help":
      return { output: help((await import("./called_as.ts")).calledAs()) };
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
