/** The expected values come from a transcription of YON's official parser. */
import assert from "node:assert/strict";
import { readYon } from "../../references/tools/diff-recap-check/yon.mjs";
import { read, ROOT } from "../support/cli.ts";

const CASES = "tests/gate/yon_cases";
const HEADER = "@DOC ver=2.0 | id=t\n";

function officially({ key, type, value }) {
  const field = {
    key,
    value: value.items?.map((item) => item.key === undefined ? item : officially(item)) ?? value,
  };
  return type ? { ...field, typeHint: type } : field;
}

function parse(text) {
  const records = [];
  const faults = readYon(text, ({ line, tag, fields }) => {
    records.push({ line, tag, fields: [...fields.values()].map(officially) });
  });
  return { records, faults };
}

Deno.test("good YON reads to the official values; bad YON, and what readers guess at, is refused", () => {
  const names = [...Deno.readDirSync(ROOT + CASES)].map(({ name }) => name);
  assert.equal(names.length, 30);
  for (const name of names.filter((name) => name.endsWith(".yon"))) {
    const { records, faults } = parse(read(`${CASES}/${name}`));
    const expected = JSON.parse(
      read(`${CASES}/${name.replace(".yon", ".expected.json")}`),
      (_, value) => value?.items ?? value,
    );
    if (name.startsWith("ok-")) assert.deepEqual([faults, records], [[], expected.records], name);
    else assert.ok(faults.length > 0, name);
    if (expected.parse === "error") assert.equal(faults[0].line, expected.errors[0].line, name);
  }
});

Deno.test("a block's body is raw text", () => {
  const { records, faults } = parse(
    `${HEADER}@BEGIN TEXT | boundary="b"\n@CFG id=x\nnot "YON\n@END TEXT | boundary="b"\n@NOTE text=a`,
  );
  assert.deepEqual([faults, records.map(({ tag }) => tag)], [[], ["DOC", "BEGIN", "NOTE"]]);
});

Deno.test("whatever two readers could read differently is refused", () => {
  const bodies = [
    '@BEGIN TEXT | boundary="a"\nnever ends',
    '@BEGIN TEXT | boundary="a"\n@END TEXT | boundary="b"\n@END TEXT | boundary="a"',
    "@END TEXT",
    "# a comment\r@CFG id=hidden | set=[]",
    '@NOTE text="a"\u2028@CFG id=hidden | set=[]',
    '@NOTE text="a"\n\n  | lvl=MAY',
    '@NOTE text="a""b"',
    "@CFG id=a | set=[n=1,000]",
    "@CFG id=a | set=[n=1~2]",
    "@CFG id=a | set=[n=$alias]",
    "@CFG id=a | set={n=1}",
    "@CFG id= | set=[]",
    "@CFG id",
    "@cfg id=a",
  ];
  for (const body of bodies) assert.ok(parse(HEADER + body).faults.length > 0, body);
  assert.ok(parse("").faults.length > 0);
});

Deno.test("a block that never ends is one fault, however many open within it", () => {
  assert.equal(parse(HEADER + "@BEGIN TEXT\n".repeat(50)).faults.length, 1);
});
