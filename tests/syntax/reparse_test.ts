/** A text that is parsed from an earlier one has the syntax that it would have alone. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { languageOf } from "../../references/lib/syntax/languages.ts";
import { parseWith } from "../../references/lib/syntax/parser.ts";
import { tokensOf } from "../../references/lib/syntax/tokens.ts";

const SAMPLES = {
  "a.py":
    'class Pot:\n    def fill(self):\n        if dry:\n            pour("🌱")\n        """\n        wait()\n        """\n    size = 3\nrest()\n',
  "a.rb":
    'class Pot\n  def fill\n    note = <<~TEXT\n      pour("🌱")\n    TEXT\n    wait\n      .long\n  end\n  private\nend\n',
  "a.go": 'func fill() {\n\tpour("🌱")\n\t/*\n\twait()\n\t*/\n\tnote := `\n\tdry\n\t`\n}\n',
};

const summary = (tree) => [tree.reading.isBroken, tokensOf(tree, () => false)];

for (const [path, sample] of Object.entries(SAMPLES)) {
  Deno.test(`lines of ${path} are replaced by others of its own`, async () => {
    const parse = await languageOf(path).parser();
    const old = sample.repeat(3).split(/(?<=\n)/);
    const edit = fc.tuple(
      fc.nat(old.length - 1),
      fc.array(fc.constantFrom(...old), { maxLength: 2 }),
    );
    let valid = 0;
    const holds = (edits) => {
      const replaced = new Map(edits);
      const [now, blocks] = [[], []];
      old.forEach((line, at) => {
        const after = { start: now.length, lines: replaced.get(at) };
        if (after.lines) blocks.push({ before: { start: at, lines: [line] }, after });
        now.push(...after.lines ?? [line]);
      });
      using tree = parseWith(parse, old.join(""), path);
      using alone = parseWith(parse, now.join(""), path);
      using derived = parseWith(parse, now.join(""), path, { tree, blocks });
      assert.deepEqual(summary(derived), summary(alone));
      valid += Number(!alone.reading.isBroken);
    };
    fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), holds), {
      seed: 1,
      numRuns: 300,
    });
    assert.ok(
      valid > 30,
      `only ${valid} texts were free of errors, and so parsed from the old tree`,
    );
  });
}

Deno.test("a character of two code units is whole wherever it stands in a long text", async () => {
  const parse = await languageOf("a.py").parser();
  using tree = parseWith(parse, `a${"𝑥".repeat(3000)} = 1\n`, "a.py");
  assert.equal(tree.reading.isBroken, false);
});

Deno.test("a tree that forgot its nodes has the same ones when it is asked again", async () => {
  for (const [path, text] of [["a.ts", "f(1, 'a');"], ["a.py", "f(1, 'a')"], ["a.yml", "a: [1]"]]) {
    using tree = parseWith(await languageOf(path).parser(), text, path);
    const leaves = tree.root.leavesIn().map(({ text }) => text);
    tree.forgetNodes();
    assert.deepEqual(tree.root.leavesIn().map(({ text }) => text), leaves);
    assert.equal(leaves.join(""), text.replaceAll(" ", ""));
  }
});
