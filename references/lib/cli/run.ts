import manifest from "../../../deno.json" with { type: "json" };
import { readText } from "../input/read_input.ts";
import type { Protocol } from "../protocol.ts";
import { HELP } from "./help.ts";
import { type Command, type DiffCommand, parseArgs } from "./parse_args.ts";
import { inTerminal, type Outcome } from "./terminal.ts";

/** Runs the command line and gives its exit code. */
export function run(args: readonly string[], protocol: Protocol): Promise<number> {
  return inTerminal(() => dispatch(parseArgs(args), protocol));
}

async function dispatch(command: Command, protocol: Protocol): Promise<Outcome> {
  switch (command.name) {
    case "help":
      return { output: HELP };
    case "version":
      return { output: `diff-recap ${manifest.version}\n` };
    case "diff":
      return await diff(command, protocol);
  }
}

async function diff(command: DiffCommand, { diffRecap }: Protocol): Promise<Outcome> {
  const labels = command.labels === undefined
    ? undefined
    : await readText(command.labels, "labels");
  return await diffRecap({ ...command, labels });
}
