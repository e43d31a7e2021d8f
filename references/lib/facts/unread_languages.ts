/** Silence on names and tests is no all-clear where nothing could look for them. */
import { commonestFirst } from "../base/lists.ts";
import { firstFew, plural } from "../base/text.ts";
import type { Change } from "../change/change.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { parsableFiles } from "./defined_entries.ts";

/** Each language with its endings. Styles, templates and SQL have no such names or tests to miss. */
const ENDINGS = new Map(
  (`Kotlin kt kts, Swift swift, Scala scala sc, Dart dart, Elixir ex exs, Erlang erl hrl, C c h,
    C++ cc cpp cxx hh hpp hxx cu, Objective-C m mm, Groovy groovy, Clojure clj cljs cljc, Haskell hs,
    OCaml ml mli, F# fs fsi, VB.NET vb, Lua lua, Perl pl pm t, R r, Julia jl, Zig zig, Nim nim,
    Crystal cr, Elm elm, Gleam gleam, Solidity sol, CoffeeScript coffee, Cython pyx pxd, D d,
    Fortran f f90, Pascal pas, Lisp lisp el, GDScript gd, Shell sh bash zsh fish bats,
    PowerShell ps1 psm1, Terraform tf, Protobuf proto`).split(/,\s+/).flatMap((row) => {
    const [language = "", ...endings] = row.split(" ");
    return endings.map((ending) => [ending, language]);
  }),
);

/** Of the changed lines of source and tests. */
const LEAST_SHARE = 0.2;

function languageOf({ path }: ChangedFile): string | undefined {
  return ENDINGS.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

function codeIn({ files }: Change): ChangedFile[] {
  return files.filter(({ kind, git }) =>
    (kind === "source" || kind === "tests") && git.added + git.removed > 0
  );
}

/** With those that cannot be read, since a Java class may have been rewritten in Kotlin. */
export function filesWithNames(change: Change): ChangedFile[] {
  return [...new Set([...parsableFiles(change), ...codeIn(change).filter(languageOf)])];
}

export function unreadLanguages(change: Change): string[] {
  const linesIn = (files: readonly ChangedFile[]): number =>
    files.reduce((sum, { git }) => sum + git.added + git.removed, 0);
  const code = codeIn(change);
  const unread = code.filter(languageOf);
  if (unread.length === 0 || linesIn(unread) < LEAST_SHARE * linesIn(code)) return [];
  const languages = commonestFirst(unread.flatMap((file) => languageOf(file) ?? [])).map(([name]) =>
    name
  );
  return [
    `public names and tests were not looked for in ${plural(unread.length, "file")}: ` +
    `no parser reads them in ${firstFew(languages)}`,
  ];
}
