export const HELP = `diff-recap: a git diff as a recap whose every number is git's

Usage: deno run -A mod.ts ...
  [RANGE] [options] [-- PATH...]            the recap
  brief [RANGE] [-- PATH...]                what a model reads before it writes labels
  verify FILE|- [RANGE] [-- PATH...]        re-check a pasted recap, or a record
  overlay [RANGE] [--graph FILE] [--save]   the change marked on a knowledge graph
  recap [MODE] [--format FORMAT]            catch up, in a What / Where / Status table

Modes
  session, arc [--rows FILE|-]         this conversation; the latest arc of PROGRESS.md
  commit [REV], push, pull             one commit; the last push; the last pull
  project [NAME|all] [--roster FILE]   this project, one from the roster, or all of them

Ranges
  (none)             the working tree against HEAD
  --untracked        the same, counting untracked files too
  --staged           the index against HEAD (also --cached)
  REV, A..B, A...B   as git diff takes them
  branch [BASE]      merge base to HEAD: what a pull request shows
  commit [REV]       one commit against its first parent
  push, pull         what the last push sent, or the last pull brought
  --range X          X as a revision, even where it spells a command
  -- PATH...         only these git pathspecs

Options
  --repo DIR         run as if started in DIR
  --intent TEXT      what the change is for
  --labels FILE|-    words for files and groups, in YAML or JSON
  --format FORMAT    text, markdown, yon, svg or json
  --blast            add changed symbols, and the files that import a changed one
  --budget BYTES     fold rows until text, markdown or svg fits
  --into FILE|-      print this description with the recap between two markers
  -h, --help         this text
  -V, --version      the version

Choosing the face, where there is no --format
  --handler agent                                                the YON record
  --handler human --runtime claude-code --visualize --explicit   the widget, then the text
  anything else                                                  the text

Exit status: 0 a recap or the NO DIFF card; 1 the gate or verify said no;
2 a wrong call, or a question that git could not answer.
`;
