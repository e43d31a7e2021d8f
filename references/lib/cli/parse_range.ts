import type { RangeRequest } from "../git/range_request.ts";
import { type Flags, splitArgs, wrongCall } from "./flags.ts";

/**
 * Reads a range from the words and flags that ask for it.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.deepEqual(parseRange(["v2^!"], {}), { kind: "commit", rev: "v2" });
 * ```
 */
export function parseRange(words: readonly string[], flags: Flags): RangeRequest {
  const { staged = flags.cached, untracked, "last-seen": lastSeen } = flags;
  const asked = fromWords(words, flags.range);
  if (lastSeen === "" || lastSeen && asked.kind !== "branch") {
    wrongCall("--last-seen takes a revision and goes with branch: branch --last-seen REV");
  }
  const request = { ...asked, ...lastSeen && { lastSeen } };
  if (!staged && !untracked) return request;
  if (staged && untracked) wrongCall("give --staged or --untracked, not both");
  if (untracked && request.kind === "branch") return { ...request, untracked };
  const flag = staged ? "--staged" : "--untracked";
  if (request.kind !== "worktree") wrongCall(`${flag} is about uncommitted work, not commits`);
  return staged ? { kind: "staged", base: request.base } : { ...request, untracked };
}

/** Reads back the range that a recap names. */
export function parseSpec(spec: string): RangeRequest {
  const { words, flags } = splitArgs(wordsOfSpec(spec));
  return parseRange(words, flags);
}

/** A spec as arguments. Only its revision can hold spaces, as `:/fix the pump` does. */
export function wordsOfSpec(spec: string): string[] {
  const [, before = "", revision = "", after = "", lastSeen] =
    /^((?:(?:branch|commit|--staged|--cached|--range)(?: |$))*)(.*?)( --untracked| ?--last-seen (.*))?$/s
      .exec(spec) ?? [];
  return [...before.split(" "), revision, ...lastSeen ? ["--last-seen", lastSeen] : [after.trim()]]
    .filter(Boolean);
}

function fromWords(words: readonly string[], revision?: string): RangeRequest {
  const [first, second] = words;
  if (revision === "" || words.includes("")) {
    wrongCall("the range is empty: name a revision, or leave it out");
  }
  const room = revision !== undefined ? 0 : first === "branch" || first === "commit" ? 2 : 1;
  const stray = words[room];
  if (stray) wrongCall(`unexpected "${stray}": give one range, and put paths after --`);
  if (first === "branch") return { kind: "branch", base: second };
  if (first === "commit") return { kind: "commit", rev: second };
  if (first === "push" || first === "pull") return { kind: first };

  const text = revision ?? first;
  if (text?.endsWith("^!")) return { kind: "commit", rev: text.slice(0, -2) };
  const [, from, dots, to] = text?.match(/^(.*?)(\.\.\.?)(.*)$/s) ?? [];
  if (!dots) return { kind: "worktree", base: text };
  return { kind: "between", from: from || "HEAD", to: to || "HEAD", mergeBase: dots === "..." };
}
