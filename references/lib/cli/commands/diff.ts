import { readBytes, readText } from "../../input/read_input.ts";
import type { Protocol } from "../../protocol.ts";
import type { DiffCommand } from "../command.ts";
import { type Outcome, showProgress, terminal } from "../terminal.ts";

/** The recap itself, alone or inside a description. */
export async function diff(command: DiffCommand, { diffRecap }: Protocol): Promise<Outcome> {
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
