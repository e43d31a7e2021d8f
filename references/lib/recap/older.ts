/** Words that outlived the change which they were written for. */
import { shownPath } from "../base/paths.ts";
import { firstFew } from "../base/text.ts";
import type { Labelled, Row } from "./types.ts";

export const OLDER = { label: " (older than the file)", summary: " (older than the change)" };

export function isOlder({ label, labelSource }: Row): boolean {
  return labelSource !== "rule" && label.endsWith(OLDER.label);
}

export function olderWarnings({ rows, summary }: Labelled): string[] {
  const paths = rows.filter(isOlder).map(({ path }) => shownPath(path));
  return [
    ...paths.length > 0
      ? [`kept, and marked as older than their files: the labels of ${firstFew(paths, 50)}`]
      : [],
    ...summary.endsWith(OLDER.summary)
      ? ["kept, and marked as older than the change: the summary"]
      : [],
  ];
}
