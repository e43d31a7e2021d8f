/** The text of `--help`. */
import { basename, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { DECLARED, type FLAGS, type FlagSpec } from "./flags.ts";

/** `--graph FILE`. */
function spelt(name: string): string {
  const { short, value } = DECLARED.get(name) ?? {};
  return [short && `-${short},`, `--${name}`, value].filter(Boolean).join(" ");
}

function optional(...names: (keyof typeof FLAGS)[]): string {
  return names.map((name) => `[${spelt(name)}]`).join(" ");
}

function listed(list: NonNullable<FlagSpec["help"]>[0]): string {
  return [...DECLARED]
    .flatMap(([name, { help }]) =>
      help?.[0] === list ? `  ${spelt(name).padEnd(18)} ${help[1]}` : []
    )
    .join("\n");
}

export const help = (): string =>
  `diff-recap: how much of a git diff must be read, and what in it would be missed

Usage: ${calledAs()} ...
  [RANGE] [options] [-- PATH...]           the recap
  brief [RANGE] [-- PATH...]               what a model reads before it writes
  verify FILE|- [RANGE] [-- PATH...]       re-check a pasted recap, or a record
  overlay [RANGE] ${optional("graph", "save")}  mark the change on a knowledge graph
  recap [MODE] ${optional("format")}           catch up: What / Where / Status
  hook                                     in Claude Code: what went unsaid

Modes
  session, arc ${optional("rows")}        this conversation; PROGRESS.md's last arc
  commit [REV], push, pull            one commit; the last push; the last pull
  A..B, --since DATE                  a range's commits; all since that date
  project [NAME|all] ${optional("roster")}  this project, one of the roster, or all
  project all DIR                     the repositories directly in a folder

Ranges
  (none)             the working tree against HEAD
${listed("uncommitted")}
  REV, A..B, A...B   as git diff takes them
  branch [BASE]      merge base to HEAD: what a pull request shows
    --untracked      and on to the working tree, with its new files
  commit [REV]       one commit against its first parent
  push, pull         what the last push sent, or the last pull brought
${listed("revisions")}
  -- PATH...         only these git pathspecs

Options
${listed("options")}

Choosing the format, where there is no --format
  --handler agent    the YON record
  --handler human --runtime claude-code --visualize --explicit
                     the widget, then the text
  anything else      the text

Exit status: 0 a recap or the NO DIFF card; 1 the gate or verify said no;
2 a wrong call, or a question that git could not answer.
`;

/** Longer than any script that only starts the product. */
const LONGEST_SCRIPT = 4096;

/** The words that started this run, as far as they can be told. */
function calledAs(): string {
  if (!Deno.mainModule.startsWith("file:")) return `deno run -A ${Deno.mainModule}`;
  const main = fileURLToPath(Deno.mainModule);
  // A shell leaves here the command that it ran, which may be the script of `deno install`.
  const command = Deno.env.get("_");
  if (command && isScriptFor(command, [main, Deno.mainModule])) return basename(command);
  const near = relative(Deno.cwd(), main);
  const path = near.startsWith("..") ? main : near;
  return `deno run -A ${/^[\w./:\\@-]+$/.test(path) ? path : `"${path}"`}`;
}

function isScriptFor(command: string, spellings: readonly string[]): boolean {
  try {
    const { isFile, size } = Deno.statSync(command);
    const script = isFile && size <= LONGEST_SCRIPT ? Deno.readTextFileSync(command) : "";
    return spellings.some((main) => script.includes(main));
  } catch {
    return false;
  }
}
