/** Replays what a branch once held onto its present base, in a scratch repository. */
import { join, resolve } from "node:path";
import { RecapError } from "../base/errors.ts";
import { quoted } from "../base/paths.ts";
import { exists } from "../input/stat.ts";
import type { Repository } from "./repository.ts";
import { isAncestor, mergeBases } from "./revisions.ts";
import { gitLines } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";

/** A tree or a commit, and the repository as it must be to see it. Disposing of it takes it away. */
export interface Replayed extends Partial<Disposable> {
  readonly id: string;
  readonly repository: Repository;
}

export async function replay(
  repository: Repository,
  seen: string,
  base: string,
): Promise<Replayed> {
  if (await isAncestor(repository, base, seen)) return { id: seen, repository };
  if ((await mergeBases(repository, base, seen)).length === 0) {
    throw new RecapError(
      "--last-seen names a commit that shares no history with this branch's base",
    );
  }
  const [version = ""] = await gitLines(repository, ["--version"]);
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if (major * 1000 + minor < 2038) {
    throw new RecapError(`--last-seen needs git 2.38 or later, and this is ${version}`);
  }

  const [format, ...folder] = await gitLines(repository, [
    "rev-parse",
    "--show-object-format",
    "--git-common-dir",
  ]);
  const common = resolve(repository.cwd, folder.join("\n"));
  const scratch = scratchFolder();
  const place = {
    cwd: scratch.path,
    env: { GIT_DIR: scratch.path, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
    config: ["core.attributesFile=/dev/null", "merge.conflictStyle=merge"],
  };
  await gitLines(place, ["init", "--quiet", "--bare", "--template=", `--object-format=${format}`]);
  Deno.writeTextFileSync(
    join(scratch.path, "objects/info/alternates"),
    `${quoted(join(common, "objects"))}\n`,
  );
  if (exists(join(common, "shallow"))) {
    Deno.copyFileSync(join(common, "shallow"), join(scratch.path, "shallow"));
  }

  // With conflicts it exits 1, and the tree has their markers, so that how they were resolved shows.
  const [id = ""] = await gitLines(place, [
    "merge-tree",
    "--write-tree",
    "--no-messages",
    base,
    seen,
  ], { allow: [1] });
  const env = {
    ...repository.env,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted(join(scratch.path, "objects")),
  };
  return { id, repository: { ...repository, env }, [Symbol.dispose]: scratch[Symbol.dispose] };
}
