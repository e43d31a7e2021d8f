/** A git call that fails must never turn into a different answer. */
import assert from "node:assert/strict";
import { RecapError } from "../../mod.ts";
import { remember } from "../../references/lib/base/collections.ts";
import { parseArgs } from "../../references/lib/cli/parse_args.ts";
import { dispatch } from "../../references/lib/cli/run.ts";
import { cli, withGitScript } from "../support/cli.ts";
import { protocol } from "../support/protocol.ts";
import { lines, manyFiles, Repo } from "../support/repo.ts";

/** Git uses both of these exit codes for answers too. */
const FATAL = "echo 'fatal: Input/output error' >&2; exit 128";
const SILENT = "exit 1";

const answers = new Map();

/** No repository changes once it is made, so a git with no input need not run twice for one call. */
function remembered(command, options) {
  const key = JSON.stringify([options.cwd, options.args, options.env]);
  const { code, stdout, stderr } = remember(answers, key, () => command.outputSync());
  const [out, errors] = [stdout, stderr].map((bytes) => new Blob([bytes]).stream());
  return { spawn: () => ({ status: { code }, stdout: out, stderr: errors }) };
}

/** Runs a command, and lists its git calls. The one that `failing` names is a broken git's. */
async function watched(repo, words, failing, failure) {
  const { Command } = Deno;
  const calls = [];
  Deno.Command = function (program, options) {
    const args = options.args.filter((_, at, all) => ![all[at], all[at - 1]].includes("-c"));
    // Calls run side by side, so they are told apart by their words, and not by their order.
    const kind = args.join(" ").replace(/\b[\da-f]{40}\b/g, "ID");
    const call = `${kind} #${calls.filter((other) => other.startsWith(`${kind} #`)).length}`;
    calls.push(call);
    if (call === failing) return new Command("/bin/sh", { ...options, args: ["-c", failure] });
    const command = new Command(program, options);
    return options.stdin === "null" ? remembered(command, options) : command;
  };
  try {
    const command = parseArgs([...words.split(" "), "--repo", repo.dir]);
    return { calls, ...await dispatch(command, protocol) };
  } catch (error) {
    if (error.constructor !== RecapError) throw error;
    return { calls, error };
  } finally {
    Deno.Command = Command;
  }
}

const yarnLock = (version) => `# yarn lockfile v1\n\na@^1:\n  version "${version}"\n`;

/** A branch that was pushed, rebased by a pull and pushed again, with work staged and not. */
async function busyClone(count = 1) {
  const each = (name, content) => manyFiles(count, (at) => `p${at}/${name}`, () => content);
  using origin = await Repo.create({
    ...each("package.json", '{"devDependencies":{"a":"^1"}}'),
    ...each("yarn.lock", yarnLock("1.0.0")),
    ...each("lib.ts", "export const a = 1;\n"),
    ...each("use.ts", 'import { a } from "./lib";\n'),
    ".gitattributes": "LOG merge=union\n",
    "LOG": "base\n",
  });
  const repo = await origin.clone();
  await repo.git("switch", "-qc", "topic");
  await repo.commit({
    ...each("yarn.lock", yarnLock("1.1.0")),
    ...each("lib.ts", "export const b = 1;\n"),
    "LOG": "base\nmine\n",
  });
  await repo.git("push", "-qu", "origin", "topic");
  await repo.git("tag", "seen");
  await origin.commit({ "LOG": "base\ntheirs\n", ...each("migrations/1.sql", "DROP TABLE a;\n") });
  await repo.git("pull", "-q", "--rebase", "origin", "main");
  await repo.commit(each("lib.ts", "export const c = 1;\n"));
  await repo.git("push", "-qf");
  repo.write(each("yarn.lock", yarnLock("1.2.0")));
  await repo.git("add", "-A");
  repo.write({ ...each("lib.ts", "export const d = 1;\n"), ...each("new.ts", lines(2)) });
  return repo;
}

const COMMANDS = [
  "commit HEAD~",
  "branch --blast",
  "--staged",
  "--untracked",
  "branch --last-seen seen",
  "recap",
  "recap push",
  "recap pull",
  "recap --since 2020-01-01",
  "recap project",
  "recap project all ..",
];

Deno.test("with each git call failing in turn: an error, a partial line or the same", async (t) => {
  using repo = await busyClone();
  const tried = new Set();
  for (const words of COMMANDS) {
    await t.step(words, async () => {
      const { calls, output, error } = await watched(repo, words);
      assert.ifError(error);
      assert.doesNotMatch(output, /partial|NO DIFF/);
      for (const call of calls) {
        // Whether a silent failure passes for an answer is settled where the call is made.
        // Catching up may go on after a failure, so each call is tried there too.
        const own = `${words.startsWith("recap")} ${call}`;
        const failures = !tried.has(call) ? [FATAL, SILENT] : tried.has(own) ? [] : [FATAL];
        tried.add(call).add(own);
        for (const failure of failures) {
          const run = await watched(repo, words, call, failure);
          // Reads that are asked for at about the same time may share a process.
          assert.ok(run.calls.includes(call) || call.includes("--batch"), call);
          if (!run.error && !/^partial: /m.test(run.output)) assert.equal(run.output, output, call);
        }
      }
    });
  }
});

Deno.test("no command starts more git processes for more files", async () => {
  using few = await busyClone(2);
  using many = await busyClone(12);
  for (const words of [...COMMANDS, "brief branch", "branch --format patch", "overlay branch"]) {
    const [small, large] = [await watched(few, words), await watched(many, words)];
    assert.ifError(large.error);
    const others = ({ calls }) => calls.filter((call) => !call.includes("--batch")).sort();
    assert.deepEqual(others(large), others(small), words);
    assert.ok(large.calls.length <= small.calls.length + 2, words);
  }
});

Deno.test("a git that is too old is named, and its version is asked for only on a failure", async () => {
  using repo = await Repo.create({ "a.txt": "a\n" });
  assert.ok(!(await watched(repo, "commit")).calls.join().includes("--version"));
  const env = await withGitScript(
    repo,
    `case "$*" in *--version) echo 'git version 2.9.5 (Apple Git-1)';;
    *--no-commit-header*) echo 'usage: git rev-list' >&2; exit 129;;
    *) exec "$GIT" "$@";; esac`,
  );
  const { code, stderr } = await cli(repo, ["commit"], { env });
  assert.equal(code, 2);
  assert.match(stderr, /^.*needs git 2\.33 or later, and this is git 2\.9\.5\n$/);
});
