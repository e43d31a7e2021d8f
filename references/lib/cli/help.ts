export const HELP = `diff-recap: a git diff as a recap whose every number is git's

Usage: deno run -A mod.ts [RANGE] [options] [-- PATH...]     the recap
       deno run -A mod.ts brief [RANGE] [-- PATH...]          what a model reads to write labels
       deno run -A mod.ts verify FILE|- [RANGE] [-- PATH...]  re-check a pasted recap or a record
       deno run -A mod.ts overlay [RANGE] [--graph FILE] [--save]
                                                              the change on a knowledge graph

Ranges
  (none)             the working tree against HEAD
  --untracked        the same, counting untracked files too
  --staged           the index against HEAD (also --cached)
  REV, A..B, A...B   as git diff takes them
  branch [BASE]      merge base to HEAD: what a pull request shows
  commit [REV]       one commit against its first parent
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
