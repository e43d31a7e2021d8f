/** The change behind `examples/`: a rate limiter, its wiring, its test and a line of docs. */
import { BRANCH, lines, Repo } from "./repo.ts";

const WORDS = {
  range: BRANCH,
  intent: "stop one client from starving the rest",
  labels: {
    summary: "Each client now gets a token bucket, and a 429 when it is empty.",
    groups: { feature: "limiter and wiring" },
    files: {
      "src/limit.ts": { group: "feature", label: "new token bucket" },
      "src/server.ts": { group: "feature", label: "take a token per request" },
      "tests/limit_test.ts": "burst and refill cases",
      "README.md": "describe RATE_LIMIT",
    },
  },
};

export async function storyRepo() {
  const repo = await Repo.create({
    "README.md": lines(10, "readme") + lines(1, "no limits"),
    "src/server.ts": lines(30, "server") + lines(6, "direct call"),
  }, { name: "orchard" });
  await repo.git("switch", "-qc", "rate-limit");
  await repo.commit({
    "README.md": lines(10, "readme") + lines(3, "limits"),
    "src/limit.ts": lines(88, "bucket"),
    "src/server.ts": lines(30, "server") + lines(24, "limited call"),
    "tests/limit_test.ts": lines(40, "case"),
  }, "Limit each client's rate");
  return repo;
}

/** Each bad record: the rule that must refuse it, what is wrong, and the edits that make it so. */
const LIES = {
  "inflated-total": ["totals", "The headline claims more than the rows.", [
    "total_added:int=155",
    "total_added:int=255",
  ]],
  "doctored-row": [
    "git-count",
    "Lines are moved from one row to another. Every sum still agrees; git does not.",
    ["added:int=88", "added:int=108"],
    ["added:int=24", "added:int=4"],
    ["read=88", "read=108"],
    ["read=30", "read=10"],
  ],
  "invented-file": ["git-path", "A row names a file that git never listed.", [
    'path="README.md"',
    'path="SECURITY.md"',
  ]],
  "wrong-group-sum": ["groups", "A group claims less than its rows.", ["+112/-6", "+12/-6"]],
  "lost-lines": ["causes", "A row's causes leave out some of its lines.", ["read=88", "read=8"]],
  "unknown-status": ["value", "A status is not one of the four.", ["status=A", "status=NEW"]],
  "clean-but-unattested": ["fail-closed", "A recap is called clean with no word from git.", [
    "attested:bool=true",
    "attested:bool=false",
  ]],
  "barren-with-rows": ["fail-closed", "A recap says that there is no diff, and lists one.", [
    "gate_status=clean",
    "gate_status=barren",
  ]],
  "patched-later": ["structure", "A later record rewrites a count that was checked.", [
    "@MAP name=groups",
    '@PATCH target="cfg:file.f2" | set=[added:int=8]\n@MAP name=groups',
  ]],
};

/** What `examples/` must hold, by path. */
export async function exampleFiles() {
  using repo = await storyRepo();
  const face = async (format) => (await repo.recap({ ...WORDS, format })).output;
  const record = (await face("yon")).replace(/(?<=computed_at:ts=)[^,]+/, "2026-01-02T03:04:05Z");
  const bad = Object.entries(LIES).map(([name, [rule, why, ...edits]]) => [
    `bad/${name}.yon`,
    `# refused for: ${rule}\n# ${why}\n` +
    edits.reduce((text, [from, to]) => text.replace(from, to), record),
  ]);
  return {
    "diff-recap.example.yon": record,
    "diff-recap.ascii.txt": await face("text"),
    "diff-recap.widget.svg": await face("svg"),
    "diff-recap.picture.svg": await face("picture"),
    "diff-recap.numstat": `${await repo.git("diff", "--numstat", "-M", "main...HEAD")}\n`,
    ...Object.fromEntries(bad),
  };
}
