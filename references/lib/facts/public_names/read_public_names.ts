/** The names that one side of a file offers, and the ways in which it may offer others unseen. */
import { once } from "../../base/caching.ts";
import { folderOf } from "../../base/paths.ts";
import type { SideName } from "../../base/sides.ts";
import { WORDS } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import type { DefinedName } from "../../change/definitions/defined_name.ts";
import type { Entry, Listing } from "../inventory.ts";
import { mayInherit } from "./inherited.ts";
import { isSource, publicName } from "./is_public.ts";
import { closestTo, type Signature, signaturesOf } from "./signatures.ts";

/** There is one for each overload. */
export interface PublicEntry extends Entry {
  readonly definition?: Signature["definition"];
  readonly signature?: Signature;
  /** Each `export *` of its file. */
  readonly stars?: ReadonlySet<string>;
}

export function readPublicNames(
  change: Change,
  file: ChangedFile,
  side: SideName,
): Listing<PublicEntry> | undefined {
  const [names, source] = [change.definitions.namesIn(file, side), file.parsed[side]];
  if (!source) return file.language?.isData ? { entries: [] } : undefined;
  if (/(?:^|\/)(?:package|deno|jsr)\.json$/.test(file.path)) return subpathsIn(names);

  const { syntax } = source;
  const exported = isSource(file, side) ? syntax.exports() : new Set<string>();
  const stars = new Set(exported.values().filter((name) => name.startsWith("*")));
  // In Go, a folder is one package, whichever file holds a name.
  const scope = file.language?.name === "go" ? folderOf(file.pathOn(side)) : undefined;
  const offered = Map.groupBy(names.values(), publicName);
  const defined = [...offered].flatMap(([name, [defined]]): PublicEntry[] =>
    name === undefined || !defined || defined.definition.isReopened ? [] : signaturesOf(defined)
      .map((signature) => ({ ...signature, name, signature, scope, stars }))
  );
  const passedOn = [...exported.difference(stars).difference(offered)].map((name) => {
    const line = source.linesNaming(name).findLast((at) => file.causes.of(side, at));
    return { name, line: names.get(name)?.line ?? line ?? 0, stars };
  });

  const imported = once(() =>
    new Set(syntax.imports().flatMap(({ keys }) => keys.join().match(WORDS) ?? []))
  );
  const spelt = once(() => new Set(source.code().match(WORDS)));
  return {
    entries: [...defined, ...passedOn],
    mayHide({ name, defined, signature, stars: known = new Set() }) {
      if (syntax.broken && syntax.text.includes(defined?.definition.name ?? name)) return true;
      const here = change.definitions.matchOf(defined)?.[side];
      // Another overload may take the same calls, and a name that is passed on may have any.
      if (signature && (offered.has(name) || exported.has(name))) {
        return !here || !closestTo(signature, here, change)?.breaks;
      }
      if (defined && name.includes(".")) return mayInherit(defined, side, change);
      if (!stars.isSubsetOf(known)) return true;
      // A Python variable can be imported, though it is not counted as offered.
      if (here?.name === name) {
        return here.definition.kind === "variable" && here.definition.isPublic;
      }
      if (defined?.name !== name) return false;
      // A Python module offers what it imports. What is used, with no import, may be a macro's work.
      return imported().has(name) ? file.language?.name === "python" : !here && spelt().has(name);
    },
  };
}

/** With no list of subpaths, all of a package's files can be imported. */
function subpathsIn(keys: ReadonlyMap<string, DefinedName>): Listing<PublicEntry> {
  const listed = keys.get("exports")?.members.filter(({ definition }) =>
    definition.name[0] === "."
  );
  const entries = (listed ?? [])
    .filter(({ text, definition: { end } }) => !text.endsWith("null", end))
    .map(({ line, definition: { name } }) => ({ name, line }));
  const matches = (name: string, [start = "", end]: string[]): boolean =>
    end !== undefined && name.startsWith(start) && name.endsWith(end);
  return {
    entries,
    mayHide: ({ name }) =>
      !listed || name === "." && listed.length === 0 ||
      !keys.has(`exports.${name}`) && entries.some((own) => matches(name, own.name.split("*"))),
  };
}
