import type { Item } from "../definitions/items.ts";

/** Whether code outside its file or package can reach a definition. */
export function isPublic(item: Item): boolean {
  const { account: { file, outline }, side, definition, owner } = item;
  if (file.kind !== "source" || definition.forTests || !definition.isPublic) return false;
  if (owner) return isPublic(owner);
  const exports = outline[side]?.syntax.exports();
  // A Go or Rust method may stand in another file than its type.
  return definition.owner === undefined
    ? Boolean(exports?.has(definition.name) || exports?.has("default"))
    : /^\p{Lu}/u.test(definition.owner) && file.language?.name !== "javascript";
}
