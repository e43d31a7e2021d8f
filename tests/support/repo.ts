import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { cpSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import $ from "dax";
import { diffRecap } from "../../mod.ts";

/** Commit ids come out the same on every machine, whatever its owner has configured. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_DIR: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_WORK_TREE: undefined,
  GIT_AUTHOR_NAME: "diff-recap tests",
  GIT_AUTHOR_EMAIL: "tests@example.invalid",
  GIT_AUTHOR_DATE: "2026-01-02T03:04:05Z",
  GIT_COMMITTER_NAME: "diff-recap tests",
  GIT_COMMITTER_EMAIL: "tests@example.invalid",
  GIT_COMMITTER_DATE: "2026-01-02T03:04:05Z",
};

const NO_UPKEEP = ["-c", "maintenance.auto=false", "-c", "gc.auto=0"];

/** `count` lines that no other `tag` shares, so that git sees no rename by accident. */
export function lines(count, tag = "line") {
  return Array.from({ length: count }, (_, at) => `${tag} ${at} ${tag}\n`).join("");
}

/** `{ path: content }` for `count` files. */
export function manyFiles(count, path, content = (at) => lines(3, path(at))) {
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [path(at), content(at)]));
}

/** A folder that is removed at the end of the block that has it in `using`. */
export class Folder {
  constructor(name = "garden") {
    this.root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "diff-recap-test-" }));
    this.dir = join(this.root, name);
    Deno.mkdirSync(this.dir);
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.root, { recursive: true });
  }

  path(...parts) {
    return join(this.dir, ...parts);
  }

  /** Writes text or bytes to each path; null deletes it. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(name);
      Deno.mkdirSync(dirname(path), { recursive: true });
      if (content === null) Deno.removeSync(path, { recursive: true });
      else Deno.writeFileSync(path, Buffer.from(content));
    }
  }

  /** Every file below, hidden ones too, with a hash of its bytes and its modification time. */
  snapshot(folder = this.root) {
    return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory, isFile }) => {
      const path = join(folder, name);
      if (isDirectory) return [path, ...this.snapshot(path)];
      const hash = isFile ? createHash("sha1").update(Deno.readFileSync(path)).digest("hex") : "";
      return [`${path} ${hash} ${Deno.lstatSync(path).mtime.getTime()}`];
    }).sort();
  }
}

/** A real git repository. */
export class Repo extends Folder {
  /** With `files`, it starts with one commit that holds them. */
  static async create(files, { name, init = [] } = {}) {
    const repo = new Repo(name);
    await repo.git("init", "-q", "-b", "main", "--template=", ...init);
    if (files) await repo.commit(files, "first");
    return repo;
  }

  command(...args) {
    return $`git ${NO_UPKEEP} ${args}`.cwd(this.dir).env(GIT_ENV).stdin("null").quiet().errorTail();
  }

  /** The tests call this thousands of times, and dax would make each call three times as dear. */
  async git(...args) {
    const env = Object.entries({ ...Deno.env.toObject(), ...GIT_ENV })
      .filter(([, value]) => value !== undefined);
    const { success, stdout, stderr } = await new Deno.Command("git", {
      args: [...NO_UPKEEP, ...args.flat()],
      cwd: this.dir,
      env: Object.fromEntries(env),
      clearEnv: true,
    }).output();
    if (!success) throw new Error(`git ${args.join(" ")}: ${Buffer.from(stderr)}`);
    return Buffer.from(stdout).toString().replace(/\r?\n$/, "");
  }

  async commit(files = {}, message = "change") {
    this.write(files);
    await this.git("add", "-A");
    await this.git("commit", "-q", "--allow-empty", "-m", message);
    return this.branchTip() ?? await this.git("rev-parse", "HEAD");
  }

  /** Saves a git call where HEAD names a branch whose ref is a plain file. */
  branchTip() {
    const read = (name) => Deno.readTextFileSync(this.path(".git", name)).trim();
    try {
      return read(read("HEAD").replace("ref: ", ""));
    } catch {
      return undefined;
    }
  }

  /** Stages files under names that a file system may refuse. Names are bytes, or text. */
  async stage(entries) {
    const records = [];
    for (const [name, content] of entries) {
      const id = await this.command("hash-object", "-w", "--stdin").stdinText(content).text();
      records.push(Buffer.from(`100644 ${id}\t`), Buffer.from(name), Buffer.from([0]));
    }
    await this.command("update-index", "-z", "--index-info").stdin(Buffer.concat(records));
  }

  /** The same repository in another folder, at no cost in processes. */
  copy() {
    const copy = new Repo(basename(this.dir));
    cpSync(this.dir, copy.dir, { recursive: true, preserveTimestamps: true });
    return copy;
  }

  async clone(...options) {
    const copy = new Repo();
    await copy.git("clone", "-q", "--template=", ...options, `file://${this.dir}`, ".");
    return copy;
  }

  recap(options = {}) {
    return diffRecap({ repo: this.dir, ...options });
  }

  /** The recap's rows in short, as `M src/a.ts +1 -0` or `R old new +0 -0`. */
  async rows(range, options = {}) {
    const { data } = await this.recap({ range, ...options });
    return data.files.map(({ status, old_path, path, added, removed }) =>
      [status, old_path, path, `+${added} -${removed}`].filter(Boolean).join(" ")
    );
  }
}

export const COMMIT = { kind: "commit" };
export const BRANCH = { kind: "branch" };
export const STAGED = { kind: "staged" };
export const WORKTREE = { kind: "worktree" };
export const UNTRACKED = { kind: "worktree", untracked: true };
