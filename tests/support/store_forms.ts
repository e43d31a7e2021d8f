/**
 * `deno task store` draws every form as Markdown, text and a record, into `tests/stored/VERSION/`.
 * It is the last step before `deno task cases --release`, after which the folder must stay as it is.
 */
import assert from "node:assert/strict";
import { VERSION } from "../../references/lib/recap/identity.ts";
import { RELEASED } from "../cases/release.ts";
import { cli, ROOT } from "./cli.ts";
import { FORMS } from "./stored_forms.ts";

const FORMATS = { md: "markdown", txt: "text", yon: "yon" };
const folder = `${ROOT}tests/stored/${VERSION}`;

const [released] = Deno.readTextFileSync(RELEASED).split("\n");
assert.notEqual(VERSION, released, `${VERSION} is released: raise the version in deno.json first`);

Deno.mkdirSync(folder, { recursive: true });
for (const [form, { build, args, stdin, isInDescription, prose = "" }] of Object.entries(FORMS)) {
  using repo = await build();
  await repo.git("remote", "add", "origin", "https://github.com/example/garden.git");
  repo.write({ "../description": prose });
  for (const [ending, format] of Object.entries(FORMATS)) {
    const into = isInDescription && format !== "yon" ? ["--into", "../description"] : [];
    const call = ["--format", format, ...into, ...args];
    const { code, stdout, stderr } = await cli(repo, call, { stdin });
    assert.equal(code, 0, `${form}.${ending}: ${stderr}`);
    Deno.writeTextFileSync(`${folder}/${form}.${ending}`, stdout);
  }
}
