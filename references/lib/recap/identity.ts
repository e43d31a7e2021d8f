/**
 * What a recap says that it was made from: a version, a range's two ends, and digests. An end is an
 * object id, or for uncommitted work `worktree` or `index`.
 */
import { Buffer } from "node:buffer";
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
export async function digestOf(changes: readonly FileChange[]): Promise<string> {
  const rows = changes.map(({ status, oldPath = "", path, added, removed }) =>
    `${status}\0${oldPath}\0${path}\0${added}\0${removed}\0`
  );
  return await shortHash(rows);
}

/** The digest of the git attributes, where any applies. */
export async function attributesDigest(
  attributes: ReadonlyMap<string, Attributes>,
): Promise<string | undefined> {
  const settings = [...attributes].map(([path, own]) => JSON.stringify([path, [...own].sort()]));
  return settings.length > 0 ? await shortHash(settings) : undefined;
}

export async function shortHash(parts: readonly string[]): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", Buffer.from(parts.join("")));
  return Buffer.from(hash).toString("hex", 0, 3);
}
