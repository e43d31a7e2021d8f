/** A row as rules give it, before anybody's words. */
import { dialectOf, fileName, folderOf, plainPath } from "../base/paths.ts";
import { flagsOf } from "./flags.ts";
import { isMachineMade, kindOf } from "./kinds.ts";
import type { FileChange, Gathered, Kind, Row } from "./types.ts";

/** Gives every change its kind, its flags, and the group and label that rules can supply. */
export function ruleRows(
  { changes, attributes, derived }: Pick<Gathered, "changes" | "attributes" | "derived">,
): Row[] {
  return changes.map((change) => {
    const own = attributes.get(change.path);
    const { kind = kindOf(change, own), label: said, ...found } = derived?.files.get(change.path) ??
      {};
    const flags = flagsOf(change, own);
    const label = said || describe(change, nounFor(change, kind, flags));
    return { kind, flags, group: kind, label, labelSource: "rule", ...found, ...change };
  });
}

/** A kind may be only a folder's, which says nothing sure of `docs/.htaccess`. */
function nounFor({ path }: FileChange, kind: Kind, flags: Row["flags"]): string {
  if (flags.includes("submodule")) return "pinned commit";
  if (flags.includes("symlink")) return "link";
  if (isMachineMade(kind)) return kind === "lockfile" ? kind : `${kind} file`;
  if (kind === "docs") return /\.(?:mdx?|rst)$/.test(path) ? kind : "file";
  return dialectOf(path) !== "code" ? "file" : kind === "tests" ? "test code" : "code";
}

/** Says what happened to the file, never why. */
function describe(change: FileChange, noun: string): string {
  const { added, removed, binary } = change;
  const countless = added + removed === 0;
  switch (change.status) {
    case "A":
      return countless && !binary ? "new empty file" : `new ${noun}`;
    case "D":
      return `${noun} deleted`;
    case "R":
      return describeMove(change) + (change.identical ? "" : " and edited");
    case "M":
      if (change.unmerged && countless) return "not counted";
      if (countless) return binary ? `${noun} changed` : "same content";
      return `${noun} ${removed === 0 ? "extended" : added === 0 ? "trimmed" : "edited"}`;
  }
}

function describeMove({ path, oldPath = path }: FileChange): string {
  const [from, to] = [plainPath(oldPath), plainPath(path)];
  if (fileName(from) === fileName(to)) return "moved";
  return folderOf(from) === folderOf(to) ? "renamed" : "moved, renamed";
}
