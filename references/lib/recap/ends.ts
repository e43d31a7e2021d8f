/** The two ends of a range: object ids, or for uncommitted work `worktree` and `index`. */
import type { Range } from "./types.ts";

/** As many digits as every face shows of an id. */
export const SHORT_ID = 12;

export function shortId(id: string): string {
  return id.slice(0, SHORT_ID);
}

/** `BASE..HEAD`. */
export function shortEnds({ base, head }: Pick<Range, "base" | "head">): string {
  return [base, head].map((end) => shortId(end ?? "")).join("..");
}

export function isUncommitted(head: string | null): boolean {
  return head === "worktree" || head === "index";
}
