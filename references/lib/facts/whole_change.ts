/** What is stated of commits and of whole files. */
import { both, heaviestFirst } from "../base/collections.ts";
import { firstFew, named, namedPath, plural } from "../base/text.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import { type GitPath, redact, type Redacted } from "../secrets/redact.ts";
import { defineSort, linesBy, type Sort, together } from "./sort.ts";

interface Breaking {
  readonly type: "breaking";
  readonly commit: Redacted;
  readonly wording: { readonly subject: Redacted };
}

const subjectOf = ({ wording }: Breaking): string => named(wording.subject, 80);

export const breakingCommits = defineSort<Breaking>({
  find: ({ commits }) =>
    commits.filter(({ breaking }) => breaking).map(({ id, subject }) => (
      { type: "breaking", commit: redact(id), wording: { subject: redact(subject) } }
    )),
  phrase: (fact) => `a commit calls itself breaking: ${subjectOf(fact)}`,
  lines: together("has", "breaking commit", subjectOf),
});

interface FileFact {
  readonly type: "file";
  readonly path: GitPath;
  readonly side: "after";
  readonly change: "mode" | "line endings";
  readonly wording: { readonly to?: "CRLF" | "LF" };
}

/** Either of these can stop a script from starting, and neither shows in a diff's lines. */
export const changedFiles = defineSort<FileFact>({
  find: ({ files }) =>
    files.flatMap(({ path, git, texts }): FileFact[] => {
      const { before, after } = both((side) => /^.*?(\r?)\n/.exec(texts[side] ?? "")?.[1]);
      const isScript = /\.(?:ba|z|k)?sh$/.test(path) || texts.after?.startsWith("#!");
      const [fact, facts] = [{ type: "file", path, side: "after" } as const, [] as FileFact[]];
      if (git.oldMode === "100755" && git.newMode === "100644") {
        facts.push({ ...fact, change: "mode", wording: {} });
      }
      if (isScript && before !== undefined && after !== undefined && before !== after) {
        facts.push({ ...fact, change: "line endings", wording: { to: after ? "CRLF" : "LF" } });
      }
      return facts;
    }),
  phrase: (fact) => phraseFiles(fact, [fact]),
  lines: (facts) => linesBy(facts, ({ wording }) => wording.to ?? "", phraseFiles),
});

function phraseFiles({ wording: { to } }: FileFact, all: readonly FileFact[]): string {
  const paths = firstFew(all.map(({ path }) => namedPath(path)), 3);
  return to
    ? `changes the line endings of ${paths} to ${to}`
    : `takes the executable bit from ${paths}`;
}

/** With fewer files than this to spare, the rows say it as soon. */
const FEWEST_SPARED = 10;

/** In a sweep, names the few files that have something to read. The line stands for no fact. */
export const fewToRead: Sort = ({ files }) => {
  const toRead = files.filter(({ causes }) => causes.totals.read > 0);
  const others = files.length - toRead.length;
  const spared = files.filter(({ causes, blocks, git }) =>
    causes.totals.read === 0 && (blocks[0] || git.identical)
  );
  // A sweep's cause is often a setting.
  const weigh = ({ kind, causes }: ChangedFile) =>
    Number(kind === "config") - 1 / (1 + causes.totals.read);
  const names = heaviestFirst(toRead, weigh).map(({ path }) => namedPath(path));
  const text = `${plural(others, "file")} with nothing to read; the rest: ${firstFew(names)}`;
  const isSweep = toRead.length > 0 && spared.length >= Math.max(FEWEST_SPARED, 2 * toRead.length);
  const statements = isSweep ? [{ text, facts: [] }] : [];
  return Promise.resolve({ statements, facts: [], unexamined: [] });
};
