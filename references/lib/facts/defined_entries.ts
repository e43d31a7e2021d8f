/** For the inventories whose entries are definitions. */
import { once } from "../base/caching.ts";
import type { SideName } from "../base/sides.ts";
import type { Change } from "../change/change.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import type { DefinedName } from "../change/definitions/defined_name.ts";
import { isMachineMade } from "../recap/kinds.ts";
import { languageOf } from "../syntax/languages.ts";
import { hidesTests } from "./hidden_tests.ts";
import type { Entry, Listing } from "./inventory.ts";

export interface DefinedEntry extends Entry {
  readonly defined: DefinedName;
}

/** The files that somebody edited in a language which has a parser, whether or not it succeeded. */
export function parsableFiles({ files }: Change): ChangedFile[] {
  return files.filter(({ path, kind, git }) =>
    languageOf(path) && !isMachineMade(kind) && git.added + git.removed > 0
  );
}

export function listDefinitions(
  { definitions }: Change,
  file: ChangedFile,
  side: SideName,
  isWanted: (name: DefinedName) => boolean,
): Listing<DefinedEntry> | undefined {
  const syntax = file.parsed[side]?.syntax;
  if (!syntax) return languageOf(file.path)?.isData ? { entries: [] } : undefined;
  const hidesAnyTest = once(() => hidesTests(file)[side]);
  return {
    entries: [...definitions.namesIn(file, side).values()].filter(isWanted)
      .map((defined) => ({ name: defined.name, line: defined.line, defined })),
    mayHide: ({ defined: { definition: { name, kind } } }) =>
      syntax.broken && syntax.text.includes(name) || kind === "test" && hidesAnyTest(),
  };
}
