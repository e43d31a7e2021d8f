/** Generated changes for property tests. Git makes them real; nothing here stands in for it. */
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { oneLine } from "../../references/lib/base/text.ts";
import { statedDiffstat } from "../../references/lib/recap/apply_labels.ts";
import { Repo } from "./repo.ts";

const PIECES = [
  ..."ab1 _*`|\\<>[]()#@~&!$:\"'-.=+…→◆é日",
  ...["__", "**", "``", "\\|", "  ", " => ", "{", "}", "<b>", "&amp;", "www.a.io", "a@b.io"],
  ...["@user", "fixes #12", "GH-3", "http://a.io", ":tada:", "deadbeef1", "<!--", "</details>"],
  ...["\t", "\n", "\r", "\x1b[31m", "\u202e", "\u2028", "@CFG id=x"],
];

/** Text made of everything that Markdown, YON, a terminal or numstat could take for syntax. */
export const awkwardText = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 })
  .map((pieces) => pieces.join(""));

export const awkwardName = awkwardText.map((text) => `${text}x`.replaceAll("//", "/"));

const folder = fc.constantFrom("", "src/", "src/deep/", "tests/", "docs/", "dist/", "old/");
const name = fc.oneof(fc.nat(40).map((at) => `f${at}.ts`), awkwardName);
const file = fc.record({
  path: fc.tuple(folder, name).map((parts) => parts.join("")),
  change: fc.constantFrom("add", "delete", "edit", "tweak", "tweak", "move", "rewrite", "binary"),
  size: fc.integer({ min: 1, max: 120 }),
});

/** From one to `most` changed files. */
export const changes = (most) =>
  fc.uniqueArray(file, {
    minLength: 1,
    maxLength: most,
    size: "max",
    selector: ({ path }) => path,
  });

/** Lines that no other tag shares. A parser reads them far sooner than it would refuse nonsense. */
function lines(count, tag) {
  return Array.from({ length: count }, (_, at) => `${tag}(${at}, ${tag});\n`).join("");
}

function sides({ path, change, size }, at) {
  const [text, moved] = [lines(size + 3, `file${at}`), `new/${path}`];
  return {
    add: [[], [path, text]],
    delete: [[path, text], []],
    edit: [[path, text], [path, lines(size, `edit${at}`)]],
    tweak: [[path, `a\n${text}`], [path, `b\n${text}`]],
    move: [[path, text], [moved, text]],
    rewrite: [[path, text], [moved, lines(size, `other${at}`)]],
    binary: [[], [path, `\0${at}`]],
  }[change];
}

const words = awkwardText.filter((text) => !statedDiffstat(oneLine(text)));

/** Changed files, an intent, and labels that give each folder awkward words of its own. */
export const wordedChanges = (most) =>
  fc.tuple(changes(most), fc.array(words, { minLength: 20, maxLength: 20 })).map(([files, all]) => {
    const supply = all.values();
    const next = () => supply.next().value;
    const paths = files.map((file) => sides(file, 0).findLast(({ length }) => length)[0]);
    const keys = new Set(["**", ...paths.flatMap((path) => path.match(/^[a-z]+\//) ?? [])]);
    const entries = [...keys].map((key) => [key, { group: next(), label: next() }]);
    const groups = Object.fromEntries(entries.map(([, { group, label }]) => [group, label]));
    const labels = { summary: next(), groups, files: Object.fromEntries(entries) };
    return { files, labels, intent: next() };
  });

/** A `git fast-import` commit on main whose tree is exactly these `[path, text]` pairs. */
export function importedCommit(files) {
  const octal = (path) =>
    [...Buffer.from(path)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return "commit refs/heads/main\ncommitter t <t@example.invalid> 0 +0000\ndata 0\ndeleteall\n" +
    files.map(([path, text]) =>
      `M 644 inline "${octal(path)}"\ndata ${Buffer.byteLength(text)}\n${text}\n`
    ).join("");
}

/** A repository whose last commit makes these changes. */
export async function repoWith(files) {
  const repo = await Repo.create();
  const commits = [0, 1].map((side) =>
    importedCommit(files.map((file, at) => sides(file, at)[side]).filter(({ length }) => length))
  );
  await repo.command("fast-import").stdinText(commits.join(""));
  return repo;
}

/** Every text that differs from `text` in one place that a pattern marks. */
export function singleChanges(text, { counts, paths, statuses }) {
  const each = (pattern, others) =>
    [...text.matchAll(pattern)].flatMap(({ 0: found, index }) =>
      others(found).map((other) => text.slice(0, index) + other + text.slice(index + found.length))
    );
  return [
    ...each(counts, (count) => [Number(count) + 1, count === "0" ? 7 : count - 1]),
    ...each(paths, () => ["q"]),
    ...each(statuses, (status) => {
      const choices = "AMDR".includes(status) ? "AMDR" : "+~−→";
      return [...choices].filter((choice) => choice !== status);
    }),
  ];
}
