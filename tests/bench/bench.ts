/** Whole processes, side by side in one run. Usage: deno task bench [NAME…] */
import { exec, GATE } from "../support/cli.ts";
import { importedCommit } from "../support/generated.ts";
import { Folder, lines, Repo } from "../support/repo.ts";
import { FLOOR, medians, peakMegabytes, product } from "./measure.ts";

const FORMATS = ["text", "markdown", "yon", "svg", "json"];
const NUMSTAT = ["diff", "--raw", "--numstat", "-M", "HEAD~1", "HEAD"];

let missed = 0;

function report(work, figure, limit, unit, detail = "") {
  if (figure > limit) missed++;
  const shown = `${figure.toFixed(unit === "×" ? 2 : 0)} ${unit} (at most ${limit})`;
  console.log(
    `${figure > limit ? "MISS" : "ok  "} ${work.padEnd(44)} ${shown.padEnd(24)} ${detail}`,
  );
}

const ratio = (work, time, baseline, limit) =>
  report(
    work,
    time / baseline,
    limit,
    "×",
    `${Math.round(time)} ms against ${Math.round(baseline)}`,
  );

/** A repository whose last commit edits `count` files of 40 lines, by amounts that do not fold. */
async function edited(count) {
  const repo = await Repo.create();
  const side = (edit) =>
    importedCommit(Array.from({ length: count }, (_, at) => [
      `packages/p${at % 200}/${at % 5 ? "src" : "tests"}/module-${at}.ts`,
      lines(40, `// ${at}`) + (edit ? lines(1 + at % 17, "// new") : ""),
    ]));
  await repo.command("fast-import").stdinText(side(false) + side(true));
  return repo;
}

async function roster(files) {
  using home = new Folder();
  using seed = await edited(files);
  const names = Array.from({ length: 50 }, (_, at) => `p${at}`);
  for (const name of names) await seed.git("clone", "-q", ".", home.path(name));
  // Git rereads files that are as new as its index, until the loop's own status refreshes it.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  const list = names.map((name) => `${name}:${home.path(name)}`);
  home.write({ "roster.md": `---\nprojects_list: ${list}\n---\n` });
  const loop = ["sh", "-c", 'for p in p*; do git -C "$p" log -1; git -C "$p" status; done'];
  const [floor, shell, recap] = await medians(
    15,
    [FLOOR, seed.dir],
    [loop, home.dir],
    [product("recap", "project", "all", "--roster", "roster.md"), home.dir],
  );
  ratio(`50 projects of ${files} files, against a loop`, recap, shell + floor, 1);
}

const BENCHMARKS = {
  async small() {
    using repo = await edited(5);
    await repo.git("reset", "-q", "--hard");
    const runs = [FLOOR, product("commit"), product("HEAD~1")].map((
      command,
    ) => [command, repo.dir]);
    const [floor, commit, worktree] = await medians(31, ...runs);
    ratio("5 files, a commit", commit, floor, 2);
    ratio("5 files, the working tree", worktree, floor, 2);
  },

  async large() {
    using repo = await edited(20_000);
    const runs = [FLOOR, ["git", ...NUMSTAT], product("commit")].map((
      command,
    ) => [command, repo.dir]);
    const [floor, git, recap] = await medians(7, ...runs);
    ratio("20,000 files, against git and the floor", recap, git + floor, 2);
  },

  async growth() {
    using few = await edited(10_000);
    using many = await edited(100_000);
    for (const repo of [few, many]) {
      repo.write({ numstat: await repo.command(...NUMSTAT, "-z").bytes() });
      for (const format of ["text", "yon"]) {
        const [deno, ...args] = product("commit", "--format", format);
        repo.write({ [format]: (await exec(deno, args, { cwd: repo.dir })).stdout });
      }
    }
    const works = [
      ...FORMATS.map((format) => [format, product("commit", "--format", format)]),
      ["the gate", ["node", GATE, "yon", "--numstat", "numstat"]],
      ["verify, a twin", product("verify", "text")],
      ["verify, a record", product("verify", "yon")],
    ];
    for (const [name, command] of works) {
      const [before, after] = await medians(1, [command, few.dir], [command, many.dir]);
      ratio(`10,000 to 100,000 files, ${name}`, after, before, 12);
    }
    for (const format of FORMATS) {
      report(
        `100,000 files, ${format}`,
        await peakMegabytes(many.dir, "commit", "--format", format),
        600,
        "MB",
      );
    }
  },

  /** A tenth of the size is the baseline, because any stream fills the collector's nursery. */
  async huge() {
    const calls = [["commit"], ["brief", "commit"], ["commit", "--blast"]];
    const peaks = [];
    for (const megabytes of [50, 500]) {
      using repo = await Repo.create({ "user.ts": 'import "./huge";\n' });
      const megabyte = new TextEncoder().encode(`// ${"x".repeat(96)}\n`.repeat(10_000));
      await Deno.writeFile(
        repo.path("huge.ts"),
        ReadableStream.from(Array(megabytes).fill(megabyte)),
      );
      await repo.commit();
      peaks.push([]);
      for (const call of calls) peaks.at(-1).push(await peakMegabytes(repo.dir, ...call));
    }
    calls.forEach((call, at) => {
      const [small, large] = peaks.map((own) => own[at]);
      report(
        `memory, 50 to 500 MB file, ${call.join(" ")}`,
        large / small,
        1.25,
        "×",
        `${Math.round(large)} MB against ${Math.round(small)}`,
      );
    });
  },

  async roster() {
    for (const files of [5, 200]) await roster(files);
  },
};

for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(BENCHMARKS)) {
  await BENCHMARKS[name]();
}
Deno.exit(missed > 0 ? 1 : 0);
