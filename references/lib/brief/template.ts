/** The repository's own form for a pull request. A model may run no command to look for one. */
import { RecapError } from "../base/errors.ts";
import { shownPath } from "../base/paths.ts";
import type { Comparison } from "../git/diff.ts";
import { openSnapshot } from "../git/snapshot.ts";
import { redact } from "../secrets/redact.ts";

/** The one that GitHub or GitLab fills in unasked. */
const USUAL =
  /^(?:\.github\/|docs\/)?pull_request_template(?:\.md|\.txt)?$|^\.gitlab\/merge_request_templates\/default\.md$/i;
/** Those that an author chooses from. */
const OFFERED =
  /^(?:(?:\.github\/|docs\/)?pull_request_template|\.gitlab\/merge_request_templates)\/[^/]+\.(?:md|txt)$/i;
const MOST_OFFERED = 5;

/** Each template's path and then its text. With no template it is empty. */
export async function readTemplates({ repository, ends }: Comparison): Promise<string> {
  const { paths, read } = await openSnapshot(repository, ends.head);
  // In git's order, the one in `.github/` comes first, as it does for GitHub.
  const usual = paths.values().find((path) => USUAL.test(path));
  const chosen = usual ? [usual] : [...paths].filter((path) => OFFERED.test(path));
  const texts = new Map<string, string>();
  await read(chosen.slice(0, MOST_OFFERED), (path, text) => texts.set(path, redact(text, path)))
    .catch((error: unknown) => {
      // A partial clone may lack the file.
      if (!(error instanceof RecapError)) throw error;
    });
  return chosen.map((path) =>
    `=== ${shownPath(path)}${texts.has(path) ? `\n${texts.get(path)}` : " (not read)"}`
  ).join("\n");
}
