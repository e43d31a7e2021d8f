/** For the inventories whose entries are spelt on one line, or in one statement. */
import { once } from "../../base/caching.ts";
import { firstOfEach } from "../../base/lists.ts";
import { namedPath } from "../../base/paths.ts";
import { firstFew, plural } from "../../base/text.ts";
import type { Change } from "../../change/change.ts";
import type { ChangedFile } from "../../change/changed_file.ts";
import type { Spot } from "../../change/edits/edit.ts";
import type { SideText } from "../../change/side_text.ts";
import type { Redacted } from "../../secrets/redact.ts";
import { type Entry, type Listed, takeInventory } from "../inventory.ts";
import { editsToState } from "./context.ts";

export interface LineEntry extends Entry {
  readonly name: Redacted;
}

export type Changed<E> = Listed<E> & { readonly change: "added" | "removed" };

interface LineReader<E> {
  appliesTo(file: ChangedFile): boolean;
  entriesOn(spot: Spot): readonly E[];
  /** The default is that a side has an entry only where `entriesOn` sees it. */
  mayHide?(text: SideText, entry: E, isOnAnyLine: () => boolean): boolean;
}

/** The changed lines are read first, and the others only to make sure of what came or went. */
export async function comeAndGone<E extends LineEntry>(
  change: Change,
  { appliesTo, entriesOn, mayHide }: LineReader<E>,
): Promise<Changed<E>[]> {
  const byFile = Map.groupBy(await editsToState(change), ({ file }) => file);
  const files = [...byFile.keys()].filter(appliesTo);
  const { gone, come } = await takeInventory<E>(change, files, (file, side) => {
    const text = file.text(side);
    const entriesIn = (lines: readonly number[]): E[] =>
      lines.flatMap((line) => text.code(line) ? entriesOn({ file, side, line }) : []);
    const changed = (byFile.get(file) ?? []).flatMap(({ lines }) => lines[side] ?? []);
    const all = once(() => new Set(entriesIn([...text.lines.keys()]).map(keyOf)));
    return {
      entries: firstOfEach(entriesIn(changed), keyOf),
      mayHide(entry): boolean {
        const isOnAnyLine = (): boolean => all().has(keyOf(entry));
        return mayHide?.(text, entry, isOnAnyLine) ?? isOnAnyLine();
      },
    };
  });
  return [
    ...gone.map((entry) => ({ ...entry, change: "removed" as const })),
    ...come.map((entry) => ({ ...entry, change: "added" as const })),
  ];
}

function keyOf({ name, value }: Entry): string {
  return `${name} ${value}`;
}

/** `adds the route X in a.ts`, or `adds 5 routes: X, Y, Z and 2 more`. A file is named if all share it. */
export function phraseEntries(
  verb: string,
  noun: string,
  names: readonly string[],
  paths: readonly string[],
): string {
  const [path, other] = new Set(paths);
  const what = names.length > 1 ? `${plural(names.length, noun)}:` : `the ${noun}`;
  return `${verb} ${what} ${firstFew(names, 3)}` + (path && !other ? ` in ${namedPath(path)}` : "");
}
