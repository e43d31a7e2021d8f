import { RecapError } from "../recap/errors.ts";
import { storedPath } from "../recap/paths.ts";
import type { Change, Status } from "../recap/types.ts";

const STATUSES: Readonly<Record<string, Status>> = {
  A: "A",
  M: "M",
  D: "D",
  R: "R",
  T: "M",
  U: "M",
};

const RAW = /^:(\d{6}) (\d{6}) \w+ \w+ ([A-Z])(\d*)$/;
const NUMSTAT = /^(\d+|-)\t(\d+|-)\t(.*)$/s;

/**
 * Reads the fields of `git diff --raw --numstat -z`: every raw record, then every numstat record.
 * Names are taken by position, since one may look like a record.
 */
export function parseChanges(fields: readonly string[]): Change[] {
  let at = 0;
  const next = (): string => fields[at++] ?? unexpected("it stops in the middle of a record");

  const raws = new Map<string, RegExpExecArray>();
  while (fields[at]?.startsWith(":")) {
    const raw = RAW.exec(next()) ?? unexpected("a raw record is malformed");
    if (raw[3] === "R") next();
    raws.set(next(), raw);
  }

  const changes: Change[] = [];
  while (at < fields.length) {
    const [, added, removed, name] = NUMSTAT.exec(next()) ?? unexpected("a count is malformed");
    const oldName = name ? undefined : next();
    const newName = name || next();
    const [, oldMode = "", newMode = "", letter = "", score] = raws.get(newName) ??
      unexpected(`${storedPath(newName)} has counts but no status`);
    const binary = added === "-";
    changes.push({
      path: storedPath(newName),
      oldPath: oldName && storedPath(oldName),
      status: STATUSES[letter] ?? unexpected(`${storedPath(newName)} has status ${letter}`),
      added: binary ? 0 : Number(added),
      removed: binary ? 0 : Number(removed),
      binary,
      unmerged: letter === "U",
      identical: letter === "R" && score === "100",
      oldMode,
      newMode,
    });
    raws.delete(newName);
  }

  // Git leaves out the counts of a modified file whose content turns out to be the same.
  for (const [name, raw] of raws) {
    if (raw[3] !== "M") unexpected(`${storedPath(name)} has a status but no counts`);
  }
  return changes;
}

function unexpected(what: string): never {
  throw new RecapError(`cannot read what git diff printed: ${what}`);
}
