import type { SideName } from "../../base/sides.ts";
import { kindOf } from "../../recap/kinds.ts";
import type { StudiedFile } from "../study.ts";
import type { Item } from "../definitions/items.ts";

/** Whether code outside its file or package can reach a definition. */
export function isPublic(item: Item): boolean {
  const { account: { file, outline }, side, definition, owner } = item;
  if (!isSource(file, side) || definition.forTests || !definition.isPublic) return false;
  if (owner) return isPublic(owner);
  const exports = outline[side]?.syntax.exports();
  // A Go or Rust method may stand in another file than its type.
  return definition.owner === undefined
    ? Boolean(exports?.has(definition.name) || exports?.has("default"))
    : /^\p{Lu}/u.test(definition.owner) && file.language?.name !== "javascript";
}

/** A file's kind goes by its new path, and it may have moved from among the tests. */
export function isSource(file: StudiedFile, side: SideName): boolean {
  const { path } = file[side] ?? file.change;
  return file.kind === "source" &&
    (path === file.change.path || kindOf({ path, binary: false }) === "source");
}
