/** A blast radius as the faces for people list it. */
import { heaviestFirst } from "../base/lists.ts";
import { shownPath } from "../base/paths.ts";
import { firstFew, plural } from "../base/text.ts";
import { isCode } from "../recap/kinds.ts";
import type { Blast, Importer, Recap, Row, User } from "../recap/types.ts";
import { MOST_LISTED, weightOfRow } from "./table.ts";

/** A shown path, and what there is to say of it. */
type BlastItem = Readonly<Record<"subject" | "detail", string>>;

export interface BlastList {
  readonly title: string;
  readonly items: readonly BlastItem[];
  /** How many items there was no room for. */
  readonly more: number;
}

const item = (path: string, detail = ""): BlastItem => ({ subject: shownPath(path), detail });
const fewPaths = (paths: readonly string[]): string => firstFew(paths.map(shownPath), 3);

/** The lists that have anything in them, each with at most `most` items. */
export function blastLists({ derived, rows }: Recap, most = MOST_LISTED): BlastList[] {
  const lists = derived?.blast ? wholeLists(derived.blast, heaviestFirst(rows, weightOfRow)) : {};
  return Object.entries(lists).filter(([, all]) => all.length > 0).map(([title, all]) => {
    const items = all.slice(0, most);
    return { title: `${title} (${all.length})`, items, more: all.length - items.length };
  });
}

/** A list's items as `path: detail`, and a last one that counts the rest. */
export function itemLines({ items, more }: BlastList): string[] {
  const lines = items.map(({ subject, detail }) => detail ? `${subject}: ${detail}` : subject);
  return more > 0 && lines.length > 0 ? [...lines, `and ${more} more`] : lines;
}

function wholeLists(blast: Blast, rows: readonly Row[]): Record<string, BlastItem[]> {
  const { dangling, dangling_names: names, users } = blast;
  const unanalysed = new Set(blast.unanalysed);
  const using = ({ path, uses }: User): BlastItem => item(path, `uses ${fewPaths(uses)}`);
  const tests = users.filter(({ test }) => test).map(using);
  const nearTests = otherImporters(blast, rows, blast.importers).filter(({ test }) => test);
  return {
    "Imports of a name that is gone": names.map(({ path, name, from }) =>
      item(path, `still imports ${shownPath(name)} from ${shownPath(from)}`)
    ),
    "Imports of a file that is gone": dangling.map(({ path, missing }) =>
      item(path, `still imports ${shownPath(missing)}`)
    ),
    "Files that use what changed": users.filter(({ test }) => !test).map(using),
    "Tests to run": users.length > 0 || nearTests.length > MOST_LISTED
      ? tests
      : nearTests.map(({ path, imports }) => item(path, `imports ${fewPaths(imports)}`)),
    "Not analysed": rows.flatMap((row) =>
      unanalysed.has(row.path) && !isCosmetic(row) ? item(row.path) : []
    ),
  };
}

/** The blast radius under its title, with notes on the importers that it does not list. */
export function blastPart(recap: Recap, most: number) {
  const { derived: { blast } = {}, rows } = recap;
  if (!blast) return undefined;
  const lists = blastLists(recap, most);
  const listed = new Set(lists.flatMap(({ items }) => items.map(({ subject }) => subject)));
  const all = otherImporters(blast, rows, [...blast.importers, ...blast.indirect]);
  const { length } = all.filter(({ path }) => !listed.has(shownPath(path)));
  const isSilent = all.length + blast.users.length === 0;
  const others = plural(length, blast.users.length > 0 ? "other importer" : "importer");
  const notes = [
    length > 0 && `${others}, naming nothing that changed`,
    isSilent && whyNone(blast, rows),
  ];
  const broken = blast.dangling.length + blast.dangling_names.length;
  const alarm = broken > 0 ? `, with ${plural(broken, "broken import")}` : "";
  return {
    title: `Blast radius${alarm}, derived from imports and not attested by git`,
    lists,
    notes: [...notes, ...blast.notes].flatMap((note) => note ? `note: ${note}` : []),
  };
}

function whyNone({ unanalysed, notes }: Blast, rows: readonly Row[]): string {
  const code = rows.filter(({ kind }) => isCode(kind));
  if (code.length === 0) return "no code has changed";
  if (code.every(isCosmetic)) return "only formatting and comments have changed";
  if (unanalysed.length >= code.length) {
    return "no changed file could be analysed, so its importers are not known";
  }
  return unanalysed.length + notes.length > 0
    ? "there may be importers that could not be seen"
    : "no importers were found";
}

function otherImporters({ users }: Blast, rows: readonly Row[], importers: readonly Importer[]) {
  const known = new Set(users.map(({ path }) => path));
  const cosmetic = new Set(rows.filter(isCosmetic).map(({ path }) => path));
  return importers.filter(({ path, imports }) =>
    !known.has(path) && !imports.every((one) => cosmetic.has(one))
  );
}

function isCosmetic({ lines, added, removed, status }: Row): boolean {
  return status === "M" && added + removed > 0 &&
    (lines?.formatting ?? 0) + (lines?.comments ?? 0) === added + removed;
}
