/** The process's edges: its two streams, its signals and its exit code. */
import { Buffer } from "node:buffer";
import { GateRefusal, RecapError } from "../base/errors.ts";
import { oneLine } from "../base/text.ts";
import type { Terminal } from "../faces/terminal.ts";
import { watchCleanUps } from "../git/scratch_folder.ts";
import { reasonOf } from "../input/read_input.ts";

/** What a command has to say. */
export interface Reply {
  readonly output: string | Uint8Array;
  /** What a pipe or a file gets in place of `output`, which is then for a terminal alone. */
  readonly bytes?: Uint8Array;
  readonly warnings?: readonly string[];
  /** Advice follows the output, so that it is not scrolled away. */
  readonly advice?: readonly string[];
  readonly exitCode?: number;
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

/** Runs a command and gives its exit code. Nothing is printed until the command has finished. */
export async function inTerminal(command: () => Promise<Reply>): Promise<number> {
  watchCleanUps(catchSignals);
  try {
    const { output, bytes, warnings = [], advice = [], exitCode = 0 } = await command().finally(
      clearProgress,
    );
    warnings.forEach(complain);
    await print(bytes && !Deno.stdout.isTerminal() ? bytes : output);
    advice.forEach(complain);
    return exitCode;
  } catch (error) {
    complain(error instanceof RecapError ? error.message : `unexpected error: ${reasonOf(error)}`);
    if (!(error instanceof GateRefusal)) return 2;
    error.faults.forEach(complain);
    return 1;
  }
}

/** What Claude Code shows to its user, and not to the model. */
export function hookMessage(text: string): Reply {
  return { output: `${JSON.stringify({ systemMessage: text })}\n` };
}

export function hookFailure(error: unknown): string {
  return `diff-recap could not check the work: ${oneLine(reasonOf(error))}`;
}

const WIDTH = { least: 20, withoutTerminal: 100 };
/** Folded for a smaller pane, a recap would say too little. A prompt stands above it and below. */
const HEIGHT = { least: 24, prompts: 2 };

/** What stdout is, or stands in for one. */
export function terminal(): Terminal {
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

const PATIENCE_MS = 2000;
const REDRAW_MS = 100;
let lastDrawn: number | undefined;

/** One line on stderr, redrawn in place, once a person at a terminal has been kept waiting. */
export function showProgress(step: string, done: number, total: number): void {
  const now = performance.now();
  if (now < PATIENCE_MS || now < (lastDrawn ?? 0) + REDRAW_MS || !Deno.stderr.isTerminal()) return;
  lastDrawn = now;
  redraw(`diff-recap: ${step} ${done} of ${total} files`);
}

function clearProgress(): void {
  if (lastDrawn !== undefined) redraw("");
}

function redraw(line: string): void {
  Deno.stderr.writeSync(Buffer.from(`\r${line}\x1b[K`));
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
