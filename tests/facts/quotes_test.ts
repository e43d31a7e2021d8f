/** A quotation is a whole node. `…` stands only for whole subtrees, or for a part of a string. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { quote } from "../../references/lib/facts/quotes.ts";
import { languageOf } from "../../references/lib/syntax/languages.ts";
import { parseWith } from "../../references/lib/syntax/parser.ts";
import { parsePlain } from "../../references/lib/syntax/plain/parser.ts";

const name = fc.constantFrom("a", "hit", "rows", "remaining_attempts", "deadlineExists");
const { expression } = fc.letrec((tie) => {
  const made = (make, ...parts) => fc.tuple(...parts).map((own) => make(...own));
  const [one, gap] = [tie("expression"), fc.constantFrom("", "\n    ")];
  const list = fc.array(one, { minLength: 1, maxLength: 4 });
  return {
    expression: fc.oneof(
      { maxDepth: 5 },
      fc.oneof(
        name,
        fc.nat(999).map(String),
        made((words) => `"${words.join(" ")}"`, fc.array(name)),
      ),
      made((callee, gap, given) => `${callee}(${gap}${given.join(`, ${gap}`)})`, name, gap, list),
      made((holder, index) => `${holder}[${index}]`, name, one),
      made((holder, member) => `(-${holder}).${member}`, one, name),
      made((left, sign, right) => `${left} ${sign} ${right}`, one, fc.constantFrom("+", "*"), one),
    ),
  };
});

const PROGRAMS = {
  "a.ts": (a, b) => `function f() {\n  if (!${a}) { // why\n    return ${b};\n  }\n}\n`,
  "a.py": (a, b) => `def f():\n  if not ${a}: # why\n    return ${b}\n`,
  "a.go": (a, b) => `package p\nfunc f() {\n  if !${a} { // why\n    return ${b}\n  }\n}\n`,
  "a.rs": (a, b) => `fn f() {\n  if !${a} { /* why */\n    return ${b};\n  }\n}\n`,
  "a.kt": (a, b) => `fun f() {\n  if (!${a}) { // why\n    return ${b}\n  }\n}\n`,
  "a.md": (a, b) => `# Title\n\nSee ${a} and ${b}.\n`,
};

const bare = (text) => text.replace(/[\s,;]/g, "");
const branchesOf = (node) => node.isLeaf ? [] : [node, ...node.children.flatMap(branchesOf)];

/** Whether the parts are the node's text from end to end, with each gap between two leaves. */
function isCutFrom(node, parts) {
  let text = "";
  const cuts = new Set([0]);
  for (const leaf of node.leavesIn().filter(({ type }) => type !== "comment")) {
    for (const letter of bare(leaf.text)) {
      text += letter;
      if (leaf.type === "string") cuts.add(text.length);
    }
    cuts.add(text.length);
  }
  let starts = [0];
  for (const part of parts.slice(0, -1)) {
    const end = starts.map((at) => text.startsWith(part, at) && at + part.length)
      .find((at) => cuts.has(at));
    starts = [...cuts].filter((at) => at > end);
  }
  return starts.some((at) => text.slice(at) === parts.at(-1));
}

function isBalanced(text) {
  let signs = text.replace(/[^()[\]{}"]/g, "");
  for (let last; last !== signs;) signs = (last = signs).replace(/\(\)|\[\]|\{\}|""/g, "");
  return signs === "";
}

for (const [path, program] of Object.entries(PROGRAMS)) {
  Deno.test(`every quotation from ${path} is a whole node`, async () => {
    const parser = await languageOf(path)?.parser() ?? parsePlain;
    let shortened = 0;
    const holds = (a, b, room, place) => {
      using tree = parseWith(parser, program(a, b), path);
      for (const node of tree.root.children.flatMap(branchesOf)) {
        const focus = place % 2 ? [node.start + place % node.text.length] : [];
        const text = quote(node, room, focus);
        assert.ok(isBalanced(text) && isCutFrom(node, bare(text).split("…")), text);
        shortened += Number(text.includes("…"));
      }
    };
    const room = fc.integer({ min: 10, max: 100 });
    fc.assert(fc.property(expression, expression, room, fc.nat(), holds), {
      seed: 1,
      numRuns: 100,
    });
    assert.ok(shortened > 20);
  });
}
