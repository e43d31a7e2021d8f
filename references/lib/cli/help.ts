/** The text of `--help`. A test holds that it names every flag. */
import { FORMATS } from "../faces/draw.ts";

export const HELP = `diff-recap: how much of a git diff must be read, and what in it would be missed

Usage: diff-recap ...  or  deno run -A mod.ts ...
  [RANGE] [options] [-- PATH...]           the recap
  brief [RANGE] [-- PATH...]               what a model reads before it writes
  verify FILE|- [RANGE] [-- PATH...]       re-check a pasted recap, or a record
  overlay [RANGE] [--graph FILE] [--save]  mark the change on a knowledge graph
  recap [MODE] [--format FORMAT]           catch up: What / Where / Status
  hook                                     in Claude Code: what went unsaid

Modes
  session, arc [--rows FILE|-]        this conversation; PROGRESS.md's last arc
  commit [REV], push, pull            one commit; the last push; the last pull
  A..B, --since DATE                  a range's commits; all since that date
  project [NAME|all] [--roster FILE]  this project, one of the roster, or all
  project all DIR                     the repositories directly in a folder

Ranges
  (none)             the working tree against HEAD
  --untracked        the same, counting untracked files too
  --staged           the index against HEAD (also --cached)
  REV, A..B, A...B   as git diff takes them
  branch [BASE]      merge base to HEAD: what a pull request shows
    --untracked      and on to the working tree, with its new files
  commit [REV]       one commit against its first parent
  push, pull         what the last push sent, or the last pull brought
  --range X          X as a revision, even where it spells a command
  --last-seen REV    with branch: only what its author has changed since REV
  -- PATH...         only these git pathspecs

Options
  --repo DIR         the repository that holds DIR, whatever GIT_DIR says
  --intent TEXT      what the change is for
  --labels FILE|-    words for files and groups, in YAML or JSON
  --format FORMAT    ${FORMATS.slice(0, -1).join(", ")} or ${FORMATS.at(-1)}
  --blast            add the files that use what changed
  --counts-only      read no file's content: only git's rows
  --budget BYTES     sum up rows until the output fits
  --into FILE|-      print this description with its recap added or refreshed
  --under FILE       with --into: also step back under this text, not printed
  --fresh            with --into: keep none of the old recap's words
  --page N           with brief: a further page of it
  -h, --help         this text
  -V, --version      the version

Choosing the format, where there is no --format
  --handler agent    the YON record
  --handler human --runtime claude-code --visualize --explicit
                     the widget, then the text
  anything else      the text

Exit status: 0 a recap or the NO DIFF card; 1 the gate or verify said no;
2 a wrong call, or a question that git could not answer.
`;
