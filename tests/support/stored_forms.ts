/**
 * The changes behind the recaps in `tests/stored/`, one for each form that a recap can take. Their
 * commit ids are in the stored files, so a builder can be added but never changed.
 */
import { lines, manyFiles, Repo } from "./repo.ts";

async function changed(before, after) {
  const repo = await Repo.create(before);
  await repo.commit(after);
  return repo;
}

const edits = (count, path) => [
  manyFiles(count, path),
  manyFiles(count, path, (at) => lines(3, path(at)) + lines(at + 1, `more ${at}`)),
];

const twoFiles = () =>
  changed({ "src/a.ts": lines(3), "b.md": "b\n" }, { "src/a.ts": lines(5), "b.md": "c\n" });

async function uncommitted() {
  const repo = await twoFiles();
  repo.write({ "src/a.ts": lines(9), "b.md": "staged\n", "new.txt": "new\n" });
  await repo.git("add", "b.md");
  return repo;
}

const LABELS = `summary: "Water on a timer, for @ops in #12."
groups:
  "+ timer": "the | timer"
files:
  src/a.ts:
    group: "+ timer"
    label: "ring at \`dawn\` <b>"
`;

/** A name to how its repository is built, the call that recaps it, and that call's input. */
export const FORMS = {
  "fold-moves": {
    args: ["commit", "--budget", "9000"],
    async build() {
      const repo = await Repo.create(manyFiles(5, (at) => `old/${at}.ts`));
      await repo.git("mv", "old", "new");
      await repo.commit({ "a.ts": "a\n" });
      return repo;
    },
  },
  "fold-generated": {
    args: ["commit", "--budget", "9000"],
    build: () => changed({ "a.ts": "a\n" }, manyFiles(4, (at) => `dist/${at}.js`)),
  },
  "fold-codemod": {
    args: ["commit", "--budget", "9000"],
    build: () =>
      changed(
        ...["old", "new"].map((name) =>
          manyFiles(12, (at) => `src/${at}.ts`, (at) => `${name}(${at});\n`)
        ),
      ),
  },
  "fold-rest": {
    args: ["commit", "--budget", "900"],
    build: () => changed(...edits(20, (at) => `src/${at}.ts`)),
  },
  "fold-groups": {
    args: ["commit", "--budget", "700", "--labels", "-"],
    stdin: `files:\n${
      Array.from({ length: 12 }, (_, at) => `  src/${at}.ts:\n    group: part ${at}\n`).join("")
    }`,
    build: () => changed(...edits(12, (at) => `src/${at}.ts`)),
  },
  "rename": {
    args: ["commit"],
    build: () => changed({ "a.ts": lines(9) }, { "a.ts": null, "lib/b.ts": lines(10) }),
  },
  "pair": {
    args: ["commit"],
    build: () => changed({ "a/x.ts": lines(4) }, { "a/x.ts": null, "b/x.ts": lines(6, "other") }),
  },
  "details": { args: ["commit"], build: () => changed(...edits(18, (at) => `src/${at}.ts`)) },
  "only": { args: ["commit", "--", "src", "two words"], build: twoFiles },
  "worktree": { args: [], build: uncommitted },
  "untracked": { args: ["--untracked"], build: uncommitted },
  "staged": { args: ["--staged"], build: uncommitted },
  "partial": {
    args: [],
    async build() {
      const repo = await changed({ "a.txt": "a\n" }, { "a.txt": "ours\n" });
      await repo.git("switch", "-qc", "side", "HEAD~1");
      await repo.commit({ "a.txt": "theirs\n" });
      await repo.command("merge", "main").noThrow();
      return repo;
    },
  },
  "card": { args: [], build: twoFiles },
  "blast": {
    args: ["commit", "--blast"],
    build: () =>
      changed({
        "core.ts": "export function run() {}\n",
        "gone.ts": "export const gone = 1;\n",
        "user.ts": 'import { run } from "./core";\nimport "./gone";\n',
        "core.test.ts": 'import { run } from "./core";\n',
      }, { "core.ts": "export function run() { 1 }\n", "gone.ts": null, "a.txt": "a\n" }),
  },
  "labels": {
    args: ["commit", "--intent", "water less", "--labels", "-"],
    stdin: LABELS,
    build: twoFiles,
  },
  "facts": {
    args: ["commit"],
    build: () => {
      const side = (v) => ({
        "package.json": JSON.stringify({
          dependencies: { a: `${v}.0` },
          devDependencies: { b: `${v}.0` },
        }),
        "a.ts": `export function f(a${v}) {}\n${v === 1 ? "export class Gone {}\n" : ""}`,
        "a.test.ts": v === 1
          ? 'it("a", f);\nit("b", g);\nit("c", h);\n'
          : 'it.skip("a", f);\nit.only("b", g);\n',
        "migrations.sql": v === 1 ? "" : "DROP TABLE a;\n",
      });
      return changed(side(1), side(2));
    },
  },
  "sweep": {
    args: ["commit", "--budget", "9000", "--labels", "-"],
    stdin: 'files:\n  "packages/": tidied\n',
    build: () => {
      const side = (call) =>
        manyFiles(14, (at) => `packages/a-long-name/src/and/a/long/way/down/${at}.ts`, call);
      return changed(side(() => "f(a,b)\n"), side((at) => at < 2 ? `g${at}();\n` : "f(a, b);\n"));
    },
  },
  "put-away": {
    args: ["commit", "--budget", "2400", "--labels", "-"],
    stdin: JSON.stringify({
      groups: { beds: "water each bed in turn" },
      files: {
        "src/1*.ts": { group: "beds" },
        "src/0.ts": "the first bed",
        "src/2*.ts": "a later bed",
      },
    }),
    isInDescription: true,
    build() {
      const [before, after] = edits(30, (at) => `src/${at}.ts`);
      return changed({ ...before, "a.yaml": "max: 1\n" }, { ...after, "a.yaml": "max: 2\n" });
    },
  },
  "under-prose": {
    args: ["commit"],
    isInDescription: true,
    prose: "Drops the table `a`, which nothing reads.\n",
    build: () => FORMS.facts.build(),
  },
  "counts-only": { args: ["commit", "--counts-only"], build: twoFiles },
  "last-seen": {
    args: ["branch", "--last-seen", "HEAD~2"],
    async build() {
      const repo = await twoFiles();
      await repo.git("switch", "-qc", "topic");
      for (const count of [6, 7, 8]) await repo.commit({ "src/a.ts": lines(count) });
      return repo;
    },
  },
  "names-and-flags": {
    args: ["commit"],
    async build() {
      const repo = await Repo.create({ "run.sh": "go\n" });
      const names = ["a  b", "a → b", "tab\there", "pi|pe`s", "bär 日本", '"q"', [
        0x62,
        0xe4,
        0x72,
      ]];
      await repo.stage([...names.map((name, at) => [name, `${at}\n`]), ["logo.png", "\0"]]);
      await repo.git("update-index", "--chmod=+x", "run.sh");
      await repo.git("commit", "-qm", "names");
      return repo;
    },
  },
};
