/**
 * Plants changes of meaning in real code. `CLONE@COMMIT` takes a real sweep. `CLONE` alone makes a
 * sweep and a move of some files at its HEAD.
 */
import $ from "dax";
import { languageOf } from "../../references/lib/syntax/languages.ts";
import { moved, plant, reindented, seeded } from "../support/planting.ts";

const FILES_OF_A_LANGUAGE = 24;
const random = seeded(Number(Deno.env.get("SEED") ?? 1));

async function changesIn(folder, commit) {
  const git = (...args) => $`git ${args}`.cwd(folder).noThrow().text();
  const show = async (rev, path) => `${await git("show", `${rev}:${path}`)}\n`;
  const listed = commit
    ? await git("diff", "--name-only", "--diff-filter=M", `${commit}~`, commit)
    : await git("ls-tree", "-r", "--name-only", "HEAD");
  const byLanguage = Map.groupBy(listed.split("\n").filter(languageOf), languageOf);
  const changes = [];
  for (const paths of byLanguage.values()) {
    const most = Math.min(paths.length, FILES_OF_A_LANGUAGE * (commit ? 4 : 1));
    for (let count = 0; count < most; count++) {
      const [path] = paths.splice(random(paths.length), 1);
      if (path.startsWith('"')) continue;
      const text = await show(commit ?? "HEAD", path);
      if (commit) changes.push([{ path, before: await show(`${commit}~`, path), after: text }]);
      else if (text.length < 30_000) changes.push(reindented(path, text), await moved(path, text));
    }
  }
  return changes;
}

const all = { planted: [], hidden: [] };
for (const source of Deno.args) {
  const { planted, hidden } = await plant(await changesIn(...source.split("@")), 3, random);
  all.planted.push(...planted);
  all.hidden.push(...hidden);
}
for (const [{ name }, own] of Map.groupBy(all.planted, languageOf)) console.log(name, own.length);
for (const { path } of all.hidden) console.log("hidden in", path);
console.log(`${all.planted.length} planted, ${all.hidden.length} hidden`);
Deno.exit(all.hidden.length > 0 ? 1 : 0);
