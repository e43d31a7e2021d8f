/** What follows a label in brackets: git's flags on its file, and the mark of its age. */
import { firstFew, shownPath } from "../base/text.ts";
import type { Attributes, FileChange, FileType, Flag, Labelled, Row } from "./types.ts";

const ABSENT = "000000";
const FILE_TYPES: Record<string, FileType> = { "120000": "symlink", "160000": "submodule" };

const typeOf = (mode: string): FileType | "file" => FILE_TYPES[mode] ?? "file";

export function flagsOf(change: FileChange, attributes?: Attributes): Flag[] {
  const { oldMode, newMode } = change;
  const type = typeOf(newMode === ABSENT ? oldMode : newMode);
  const flags: Flag[] = [];
  if (change.unmerged) flags.push("conflict");
  if (change.binary) flags.push("binary");
  if (type !== "file") flags.push(type);
  else if (attributes?.get("filter") === "lfs") flags.push("lfs");
  if (oldMode !== newMode && oldMode !== ABSENT && newMode !== ABSENT) {
    flags.push(typeOf(oldMode) === type ? "mode-change" : "type-change");
  }
  return flags;
}

/**
 * A row's label followed by its flags, as in `new logo (binary)`. The flags are git's facts, so
 * they stay whoever wrote the words.
 */
export function flaggedLabel(row: Row): string {
  const { label, flags } = row;
  return flags.length === 0 ? label : `${label} (${flagWords(row, flags).join(", ")})`;
}

export function flagWords({ oldMode, newMode }: FileChange, flags: readonly Flag[]): string[] {
  const wording: Partial<Record<Flag, string>> = {
    "lfs": "LFS pointer",
    "mode-change": `mode ${oldMode} → ${newMode}`,
    "type-change": `was a ${typeOf(oldMode)}`,
  };
  return flags.map((flag) => wording[flag] ?? flag);
}

/** The marks on words that outlived the change which they were written for. */
export const OLDER = { label: " (older than the file)", summary: " (older than the change)" };

export function isOlder({ label, labelSource }: Row): boolean {
  return labelSource !== "rule" && label.endsWith(OLDER.label);
}

export function olderWarnings({ rows, summary }: Labelled): string[] {
  const paths = firstFew(rows.filter(isOlder).map(({ path }) => shownPath(path)), 50);
  return [
    paths && `kept, and marked as older than their files: the labels of ${paths}`,
    summary.endsWith(OLDER.summary) ? "kept, and marked as older than the change: the summary" : "",
  ].filter(Boolean);
}
