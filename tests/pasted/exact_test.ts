/** `verify` is exact both ways, in either shape. */
import assert from "node:assert/strict";
import { END, START } from "../../references/lib/pasted/seen.ts";
import { exec, read } from "../support/cli.ts";
import { into } from "../support/into.ts";
import { COMMIT, Repo } from "../support/repo.ts";
import { FORMS } from "../support/stored_forms.ts";
import { verify } from "../support/verify.ts";

async function inEveryShape(repo, form) {
  const words = form === "labels" && { intent: "water less", labels: FORMS.labels.stdin };
  const fresh = async (format) => (await repo.recap({ range: COMMIT, format, ...words })).output;
  const stored = ["txt", "md"].map((ending) => read(`tests/stored/first-shape/${form}.${ending}`));
  return [await fresh("text"), await fresh("markdown"), ...stored];
}

const HEADLINE = /^(?:## )?\d+ files? · .*/m;
const marked = (text) => `${START}\n\n${text}\n${END}\n`;

Deno.test("what nearly parses, an invented range and a changed flag never match", async () => {
  using repo = await FORMS["names-and-flags"].build();
  const alterations = [
    (text) => text.replace(HEADLINE, "## 1 file · +1 / –0\n\n$&"),
    (text) => text.replace(HEADLINE, "$&\n\n+1 / −0 docs only\n"),
    (text) => text.replace(/range: commit · [\da-f.]+/, "range: v1..v2 · deadbee..cafef00"),
    (text) => text.replace(" (binary)", ""),
    (text) => text.replace(/ \(mode .*?\)/, ""),
    (text) => text.replace(/new (?:code|file)/, "$& (binary)"),
    (text) => text.replace(/`?run\.sh`?/, "~~$&~~"),
    (text) =>
      text.replace(
        /^(?:<sub>)?`?range/m,
        "\n<table><tr><td>x.ts</td><td>+5 / −0</td></tr></table>\n\n$&",
      ),
  ];
  for (const text of await inEveryShape(repo, "names-and-flags")) {
    for (const alter of alterations) {
      assert.match(await verify(repo, alter(text), "commit"), /^edited/, alter(text));
    }
  }
});

Deno.test("a second Σ, a headline that no reader sees, or one with more in it is an edit", async () => {
  using repo = await FORMS.labels.build();
  const { output } = await repo.recap({ range: COMMIT, format: "markdown" });
  const forgeries = [
    output.replace(" · Trust:", " · Σ rows = +1 / −0 == headline ✓$&"),
    output.replace(HEADLINE, "Tiny <!--\n$&\n-->"),
    output.replace(HEADLINE, "$& · nothing to read"),
  ];
  for (const text of forgeries) assert.match(await verify(repo, text), /^edited/, text);
});

Deno.test("a recap that is wrapped, indented, fenced or has neighbours still matches", async () => {
  using repo = await FORMS.labels.build();
  const formatted = async (stdin) =>
    (await exec(Deno.execPath(), ["fmt", "--no-config", "--line-width=40", "--ext=md", "-"], {
      stdin,
    })).stdout;
  const pastes = [
    formatted,
    (text) => `commit 1\n\n${text.replace(/^/gm, "    ")}`,
    (text) => `\`\`\`\n${text}\`\`\`\n`,
    (text) => `<details><summary>Recap</summary>\n${text}</details>\n`,
    (text) => `| | File | Lines | Cover |\n|-|-|-|-|\n| ok | a.ts | 14 | 90% |\n\n${text}`,
    (text) => `> ## 1 file · +1 / −0\n\n${text}\n> ~ a.ts   +1 / −0   code extended   ◆ M\n`,
    (text) => `## 1 file · +1 / −0\n\n${marked(text)}\n~ a.ts   +1 / −0   code extended   ◆ M\n`,
  ];
  for (const text of await inEveryShape(repo, "labels")) {
    for (const paste of pastes) {
      const pasted = await paste(text);
      assert.match(await verify(repo, pasted), /^matches/, pasted);
      assert.match(await verify(repo, pasted.replace("src/a.ts", "src/b.ts")), /^edited/, pasted);
    }
  }
});

Deno.test("an attribute that makes a file binary, or stops it, makes a recap stale", async () => {
  using repo = await FORMS.labels.build();
  const before = await inEveryShape(repo, "labels");
  repo.write({ ".gitattributes": "*.md -diff\n" });
  const during = (await repo.recap({ range: COMMIT })).output;
  for (const text of before) assert.match(await verify(repo, text), /^stale.*\n.*attributes/);
  repo.write({ ".gitattributes": null });
  assert.match(await verify(repo, during), /^stale.*\n.*attributes/);
});

Deno.test("whatever --into prints verifies, though the description leaves something open", async () => {
  using repo = await Repo.create({ "a.ts": "a\n" });
  for (const stdin of ["```text\nlog", "~~~~\nlog\n", "<pre>\nlog\n", `\`\`\`\n${marked("old")}`]) {
    const { text: stdout } = await into(repo, stdin, { range: "commit" });
    assert.match(stdout, /^(?:```|~~~~|<\/pre>)\n\n<!-- diff-recap:start/m);
    assert.match(await verify(repo, stdout), /^matches/, stdout);
  }
});

Deno.test("a text of too many lines is refused with the limit", async () => {
  using repo = await Repo.create({ "a.ts": "a\n" });
  await assert.rejects(verify(repo, "|\n".repeat(300_001)), /over 300,000 lines/);
});
