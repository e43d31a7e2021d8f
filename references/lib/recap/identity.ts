/**
 * What a recap says that it was made from: a version, a range's two ends, and digests. An end is an
 * object id, or for uncommitted work `worktree` or `index`.
 */
import { createHash } from "node:crypto";
import manifest from "../../../deno.json" with { type: "json" };
import type { Attributes, FileChange, Range } from "./types.ts";

/** A recap names its version, because only under one are derived results sure to be the same. */
export const VERSION: string = manifest.version;

/** As many digits as every face shows of an id. */
const SHORT_ID = 12;

export function shortId(id: string): string {
  return id.slice(0, SHORT_ID);
}

/** A recap names an end in full, or as the faces cut it. */
export function isSameEnd(named: string, actual: string | null): boolean {
  return named === actual || named.length >= SHORT_ID && actual?.startsWith(named) === true;
}

/** `BASE..HEAD`. */
export function shortEnds({ base, head }: Pick<Range, "base" | "head">): string {
  return [base, head].map((end) => shortId(end ?? "")).join("..");
}

export function isUncommitted(head: string | null): boolean {
  return head === "worktree" || head === "index";
}

/**
 * Six hex digits that change when any row's path, status or counts do. Pasted recaps and labels
 * files hold this value, so what goes into it can never change.
 */
export function digestOf(changes: readonly FileChange[]): string {
  const rows = changes.map(({ status, oldPath = "", path, added, removed }) =>
    `${status}\0${oldPath}\0${path}\0${added}\0${removed}\0`
  );
  return shortHash(rows);
}

/** The digest of the git attributes, where any applies. */
export function attributesDigest(attributes: ReadonlyMap<string, Attributes>): string | undefined {
  const settings = [...attributes].map(([path, own]) => JSON.stringify([path, [...own].sort()]));
  return settings.length > 0 ? shortHash(settings) : undefined;
}

export function shortHash(parts: readonly string[], digits = 6): string {
  return createHash("sha256").update(parts.join("")).digest("hex").slice(0, digits);
}
