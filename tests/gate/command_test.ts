import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { exec, GATE, read, ROOT } from "../support/cli.ts";
import { Folder } from "../support/repo.ts";

const RECORD = "examples/diff-recap.example.yon";
const NUMSTAT = ["--numstat", "examples/diff-recap.numstat"];

const RUNTIMES = {
  Node: (args, options, gate = GATE) => exec("node", [gate, ...args], options),
  Deno: (args, options, gate = GATE) =>
    exec(Deno.execPath(), ["run", "--allow-read", gate, ...args], options),
};

for (const [runtime, gate] of Object.entries(RUNTIMES)) {
  Deno.test(`${runtime}: the self-test prints a line for each example`, async () => {
    const { code, stdout } = await gate([]);
    assert.equal(code, 0);
    for (const { name } of Deno.readDirSync(`${ROOT}examples/bad`)) {
      assert.match(stdout, RegExp(`^ok +examples/bad/${name} is refused: .*line`, "m"));
    }
    assert.match(stdout, /^ok +examples\/diff-recap\.example\.yon is accepted/m);
  });

  Deno.test(`${runtime}: the verdict says what evidence it had`, async () => {
    const doctored = "examples/bad/doctored-row.yon";
    const alone = await gate([doctored]);
    assert.equal(alone.code, 0);
    assert.match(alone.stdout, /^accepted: .*no evidence from git/);

    const { code, stdout } = await gate([RECORD, doctored, ...NUMSTAT]);
    assert.equal(code, 1);
    assert.deepEqual(stdout.split("\n"), [
      `accepted: ${RECORD} (checked against git's numstat)`,
      `refused: ${doctored} (checked against git's numstat)`,
      "  line 7: file.f2.added: found 108, expected 88, from git [git-count]",
      "  line 8: file.f3.added: found 4, expected 24, from git [git-count]",
      "",
    ]);
  });

  Deno.test(`${runtime}: a record on standard input gets a verdict in JSON`, async () => {
    const stdin = read("examples/bad/inflated-total.yon");
    const { code, stdout } = await gate(["-", "--json", ...NUMSTAT], { stdin });
    assert.equal(code, 1);
    assert.deepEqual(JSON.parse(stdout), {
      accepted: false,
      records: [{
        file: "-",
        accepted: false,
        evidence: ["numstat"],
        faults: [{
          rule: "totals",
          input: "record",
          line: 4,
          subject: "recap.total_added",
          found: "255",
          expected: "155, from the rows",
        }],
      }],
    });
  });

  Deno.test(`${runtime}: a wrong call is one line and exit 2, never the self-test`, async () => {
    const calls = [
      NUMSTAT,
      ["--json"],
      ["--nope"],
      ["missing.yon"],
      ["examples"],
      [RECORD, "--numstat"],
      [RECORD, "--numstat", "missing"],
      [RECORD, ...NUMSTAT, ...NUMSTAT],
      ["-", "--numstat", "-"],
    ];
    await Promise.all(calls.map(async (args) => {
      const { code, stdout, stderr } = await gate(args);
      assert.deepEqual([code, stdout], [2, ""], args.join(" "));
      assert.match(stderr, /^diff-recap-check: [^\n]+\n$/);
    }));
  });
}

Deno.test("the self-test fails when a bad record passes, or fails for another reason", async () => {
  using copy = new Folder();
  for (const folder of ["references/tools", "examples"]) {
    cpSync(ROOT + folder, copy.path(folder), { recursive: true });
  }
  copy.write({
    "examples/bad/honest.yon": `# refused for: totals\n${read(RECORD)}`,
    "examples/bad/other.yon": "# refused for: totals\nnot YON\n",
  });
  const { code, stdout } = await RUNTIMES.Node([], {}, copy.path(GATE.slice(ROOT.length)));
  assert.equal(code, 1);
  assert.match(stdout, /^FAIL examples\/bad\/honest\.yon names totals, but it was accepted$/m);
  assert.match(stdout, /^FAIL examples\/bad\/other\.yon names totals, but got .*\[syntax\]$/m);
});
