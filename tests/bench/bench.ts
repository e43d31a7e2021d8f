/**
 * Whole processes, side by side in one run. Usage: deno task bench [NAME…] [CLONE…]
 * A clone is told from a name by its slash. With none, the ordinary commits are built here.
 */
import $ from "dax";
import { exec, GATE } from "../support/cli.ts";
import { Folder, Repo } from "../support/repo.ts";
import { alike, edited, ENDINGS, ordinary, sweep, tenHunksEach } from "./inputs.ts";
import { FLOOR, medians, peakMegabytes, product } from "./measure.ts";

const { clones = [], names = [] } = Object.groupBy(
  Deno.args,
  (arg) => arg.includes("/") ? "clones" : "names",
);
const counting = (...args) => product(...args, "--counts-only");

const FORMATS = ["text", "markdown", "yon", "svg", "json"];
const NUMSTAT = ["diff", "--raw", "--numstat", "-M", "HEAD~1", "HEAD"];
const HUNKS = ["diff", "-U0", "HEAD~1", "HEAD"];

/** A clone is known by the commit that its range ends at, since other projects have the same tags. */
const RELEASES = [
  { name: "vitejs/vite", range: "v7.0.0..v8.0.0", head: "b565af6f1123", limit: 10 },
  { name: "valkey-io/valkey", range: "7.2.7..8.0.0", head: "2b5c7a0dbd61", limit: 15 },
];

async function cloneWith(head) {
  for (const dir of clones) {
    if ((await $`git cat-file -e ${head}`.cwd(dir).quiet().noThrow()).code === 0) return dir;
  }
}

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

/** The ratios to the floor of ten commits, spread through the last 300 that change code. */
async function tenCommits(dir, name = dir) {
  const code = ENDINGS.map((ending) => `*.${ending}`);
  const ids = await $`git rev-list --no-merges --min-parents=1 -n 300 HEAD -- ${code}`.cwd(dir)
    .lines();
  const ten = ids.filter((_, at) => at % Math.ceil(ids.length / 10) === 0);
  const [floor, ...own] = await medians(
    3,
    [FLOOR, dir],
    ...ten.map((id) => [product("commit", id), dir]),
  );
  const ratios = own.map((time) => time / floor);
  const shown = ratios.toSorted((a, b) => a - b).map((one) => one.toFixed(1)).join(" ");
  console.log(`     ${shown} × ${Math.round(floor)} ms in ${name}`);
  return ratios;
}

/** Of one recap, for those that take too long to repeat. */
async function timeAndMemory(dir) {
  const started = performance.now();
  const memory = await peakMegabytes(dir, "commit");
  return [performance.now() - started, memory];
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
  async ordinary() {
    const ratios = [];
    // The code of valkey is C, which has no grammar.
    const valkey = await cloneWith(RELEASES[1].head);
    for (const clone of clones) if (clone !== valkey) ratios.push(...await tenCommits(clone));
    for (const ending of clones.length > 0 ? [] : ENDINGS) {
      using repo = await ordinary(ending);
      ratios.push(...await tenCommits(repo.dir, `*.${ending}`));
    }
    ratios.sort((a, b) => a - b);
    report(`${ratios.length} ordinary commits, the median`, ratios[ratios.length >> 1], 4, "×");
    report(
      "the same, where the slowest tenth starts",
      ratios[Math.floor(ratios.length * 0.9)],
      6,
      "×",
    );
  },

  async sweep() {
    using repo = await sweep();
    const [floor, recap] = await medians(5, [FLOOR, repo.dir], [product("commit"), repo.dir]);
    ratio("a formatter's sweep of 300 files", recap, floor, 12);
  },

  async releases() {
    for (const { name, range, head, limit } of RELEASES) {
      const dir = await cloneWith(head);
      if (!dir) {
        console.log(`     no clone of ${name} was given, so ${range} is left out`);
        continue;
      }
      const commands = [
        FLOOR,
        ["git", "diff", "-U0", range],
        product(range, "--format", "markdown"),
      ];
      const [floor, git, recap] = await medians(3, ...commands.map((one) => [one, dir]));
      ratio(`${name} ${range}`, recap, git + floor, limit);
    }
  },

  async hunks() {
    using few = await alike(1000);
    using many = await alike(10_000);
    const [before, after] = await medians(3, [product("commit"), few.dir], [
      product("commit"),
      many.dir,
    ]);
    ratio("10 times the moves and repeats", after, before, 12);
  },

  async small() {
    using repo = await edited(5);
    await repo.git("reset", "-q", "--hard");
    const runs = [FLOOR, counting("commit"), counting("HEAD~1")].map((
      command,
    ) => [command, repo.dir]);
    const [floor, commit, worktree] = await medians(31, ...runs);
    ratio("5 files, a commit", commit, floor, 2);
    ratio("5 files, the working tree", worktree, floor, 2);
  },

  async large() {
    using repo = await tenHunksEach(20_000);
    const commands = [FLOOR, ["git", ...NUMSTAT], counting("commit"), ["git", ...HUNKS]];
    const [floor, git, counts, hunks] = await medians(5, ...commands.map((one) => [one, repo.dir]));
    ratio("20,000 files, --counts-only", counts, git + floor, 2);
    const [time, memory] = await timeAndMemory(repo.dir);
    ratio("20,000 files, read", time, hunks + floor, 12);
    report("20,000 files, read", memory, 800, "MB");

    using tenth = await tenHunksEach(2000);
    const [lessTime, lessMemory] = await timeAndMemory(tenth.dir);
    ratio("2,000 to 20,000 files, read", time, lessTime, 12);
    report("the same, memory", memory / lessMemory, 12, "×");
  },

  async growth() {
    using few = await edited(10_000);
    using many = await edited(100_000);
    for (const repo of [few, many]) {
      repo.write({ numstat: await repo.command(...NUMSTAT, "-z").bytes() });
      for (const format of ["text", "yon"]) {
        const [deno, ...args] = counting("commit", "--format", format);
        repo.write({ [format]: (await exec(deno, args, { cwd: repo.dir })).stdout });
      }
    }
    const works = [
      ...FORMATS.map((format) => [format, counting("commit", "--format", format)]),
      ["the gate", ["node", GATE, "yon", "--numstat", "numstat"]],
      ["verify, text", product("verify", "text")],
      ["verify, a record", product("verify", "yon")],
    ];
    for (const [name, command] of works) {
      const [before, after] = await medians(1, [command, few.dir], [command, many.dir]);
      ratio(`10,000 to 100,000 files, ${name}`, after, before, 12);
    }
    for (const format of FORMATS) {
      report(
        `100,000 files, ${format}`,
        await peakMegabytes(many.dir, "commit", "--counts-only", "--format", format),
        600,
        "MB",
      );
    }
  },

  /** A tenth of the size is the baseline, because any stream fills the collector's nursery. */
  async huge() {
    const calls = [["commit", "--counts-only"], ["commit"], ["brief", "commit"], [
      "commit",
      "--blast",
    ]];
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

const TARGETS = ["ordinary", "sweep", "releases", "large"];

const chosen = names.flatMap((name) => name === "targets" ? TARGETS : name);
const unknown = chosen.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  throw new Error(`${unknown} is none of targets, ${Object.keys(BENCHMARKS).join(", ")}`);
}
for (const name of chosen.length > 0 ? chosen : Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
Deno.exit(missed > 0 ? 1 : 0);
