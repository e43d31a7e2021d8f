/** SKILL.md, protocol.yon and the schema must agree with each other and with the code. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { parse } from "yaml";
import { FLAGS } from "../references/lib/cli/flags.ts";
import { SHAPES } from "../references/tools/diff-recap-check/schema.mjs";
import { readYon, textOf } from "../references/tools/diff-recap-check/yon.mjs";
import { exec, read, ROOT } from "./support/cli.ts";
import { storyRepo } from "./support/story.ts";

const skill = read("SKILL.md");
const protocol = read("protocol.yon");
const [forModels, forMaintainers] = protocol.split('@SEC name="For maintainers"');

function records(text, tag) {
  const all = [];
  assert.deepEqual(readYon(text, (record) => all.push(record)), []);
  return all.filter((record) => record.tag === tag);
}

/** The `**name**: text` items under a heading of SKILL.md. */
function items(heading) {
  const section = skill.split(/^## /m).find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/^(?:\d+\.|-) \*\*([\w-]+)\*\*: (.*(?:\n  +.*)*)/gm)]
    .map(([, name, text]) => [name, text.replace(/\s+/g, " ").replaceAll("`", "")]);
}

Deno.test("SKILL.md's front matter keeps to the Agent Skills specification", () => {
  const { name, description, compatibility, ...others } = parse(skill.split("---\n")[1]);
  assert.equal(name, "diff-recap");
  assert.match(description, /^[^<>]{1,1024}$/);
  assert.ok(compatibility.length <= 500);
  assert.deepEqual(Object.keys(others), ["license", "allowed-tools"]);
  // After compaction a skill keeps about 5,000 tokens, and `$1` in it would be replaced.
  assert.ok(skill.length < 12_000);
  assert.doesNotMatch(skill, /\$\d|!`/);
});

Deno.test("SKILL.md and protocol.yon have the same steps, rules and gates", () => {
  for (
    const [heading, tag, key] of [["Steps", "STEP", "note"], ["Rules", "RULE", "then"], [
      "Gates",
      "CHECK",
      "msg",
    ]]
  ) {
    const stated = records(forModels, tag)
      .map((record) => [textOf(record, "rid").split(":")[1], textOf(record, key)]);
    assert.ok(stated.length > 0);
    assert.deepEqual(stated, items(heading));
  }
  const used = records(protocol, "STEP").flatMap(({ fields }) =>
    fields.get("rules")?.value.items ?? []
  );
  assert.deepEqual(new Set(used), new Set(items("Rules").map(([name]) => `rid:rule:${name}`)));
});

Deno.test("the maintainers' rules are kept, and no model reads them on each run", () => {
  const names = forMaintainers.match(/(?<=rid=rule:)\S+/g);
  assert.deepEqual(names, ["no-yon-format", "exec-profile", "fresh-stamp"]);
  for (const name of names) assert.ok(!skill.includes(name), name);
});

Deno.test("the skill allows each of its commands, through npx too, and reads of its manual", () => {
  const rules = parse(skill.split("---\n")[1])["allowed-tools"];
  const commands = [...skill.matchAll(/^```sh\n(.*?mod\.ts")/gm)].map(([, start]) => start);
  assert.equal(commands.length, skill.match(/^```sh$/gm).length);
  for (const start of commands) {
    assert.ok(rules.includes(`Bash(${start} *)`) && rules.includes(`Bash(npx -y ${start} *)`));
  }
  assert.ok(rules.includes("Read(/${CLAUDE_SKILL_DIR}/references/**)"));
});

Deno.test("they name no flag that does not exist", () => {
  for (const text of [skill, protocol]) {
    const ours = text.replaceAll("yon validate --profile", "");
    const flags = ours.match(/(?<=(?<!-)--)[a-z][\w-]*/g);
    assert.deepEqual(flags.filter((flag) => !Object.hasOwn(FLAGS, flag)), []);
  }
});

Deno.test("the @STAMP was refreshed when either file last changed", () => {
  const hash = createHash("sha256").update(skill + protocol.replace(/^@STAMP.*\n/m, ""));
  assert.equal(
    textOf(records(protocol, "STAMP")[0], "src"),
    `SKILL.md and this file, sha256 ${hash.digest("hex").slice(0, 12)}`,
  );
});

Deno.test("SKILL.md's worked calls run as they are written", async () => {
  using repo = await storyRepo();
  const outputs = [];
  for (const call of skill.match(/^deno run .*<<'LABELS'\n[^]*?^LABELS$/gm)) {
    const env = { CLAUDE_SKILL_DIR: ROOT };
    const { stdout, stderr } = await exec("bash", ["-c", call], { cwd: repo.dir, env });
    assert.equal(stderr, "diff-recap: to name another base, use branch BASE\n");
    outputs.push(stdout);
  }
  assert.match(outputs[0], /^One busy client[^]*<details><summary>4 files/);
  assert.match(outputs[1], /src\/limit\.ts +\+88 \/ −0 +one busy client/);
});

Deno.test("recap-schema.yon states the keys and values that the gate enforces", () => {
  const schema = read("references/recap-schema.yon");
  const table = (tag, name, list) =>
    Object.fromEntries(
      records(schema, tag).map((
        record,
      ) => [textOf(record, name), record.fields.get(list).value.items]),
    );
  const choices = {};
  for (const [shape, keys] of Object.entries(SHAPES)) {
    assert.deepEqual(
      table("CFG", "id", "set")[`shape.${shape}`].map(({ key, value }) => [key, value]),
      [...keys].map(([key, { type }]) => [key, type]),
    );
    assert.equal(
      table("MAP", "name", "pairs").optional.find(({ key }) => key === shape).value,
      [...keys.keys()].filter((key) => keys.get(key).optional).join(" "),
    );
    for (const [key, wanted] of keys) if (wanted.choices) choices[key] = wanted.choices;
  }
  assert.deepEqual(table("SCHEMA", "key", "opts"), choices);
});
