import { Buffer } from "node:buffer";
import { MARKDOWN_BYTES } from "../../faces/markdown.ts";
import { readBytes, readText } from "../../input/read_input.ts";
import type { Protocol } from "../../protocol.ts";
import type { DiffCommand } from "../command.ts";
import { type Outcome, showProgress, terminal } from "../terminal.ts";

const GITHUB_LIMIT = 65_536;
/** A description that leaves less than this is bound for a host with a higher limit, or none. */
const LEAST_ROOM = 2000;

/** The recap itself, alone or inside a description. */
export async function diff(command: DiffCommand, { diffRecap }: Protocol): Promise<Outcome> {
  const { into, labels: labelsFile } = command;
  const labels = labelsFile === undefined ? undefined : await readText(labelsFile, "labels");
  const options = {
    ...command,
    labels,
    countsOnly: command["counts-only"],
    onProgress: showProgress,
  };
  if (into === undefined) {
    return await diffRecap({
      ...options,
      terminal: Deno.stdout.isTerminal() ? terminal() : undefined,
    });
  }

  const { fill, slotIn } = await import("../../pasted/splice.ts");
  const slot = slotIn(await readBytes(into, "description"));
  const free = GITHUB_LIMIT - Buffer.byteLength(fill(slot, ""));
  // Each line grows by a byte where the description has CRLF, and few lines are under 25 bytes.
  const room = Math.floor(slot.eol === "\n" ? free : free * 0.96);
  const { format = "markdown", budget = Math.min(MARKDOWN_BYTES - 1, Math.max(room, LEAST_ROOM)) } =
    command;
  const { output, warnings } = await diffRecap({
    ...options,
    format,
    budget,
    earlier: command.fresh ? undefined : slot.earlier,
  });
  return { output: fill(slot, output), warnings };
}
