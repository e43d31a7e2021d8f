import { Buffer } from "node:buffer";
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import $ from "dax";
import { once } from "../../references/lib/base/collections.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const MOD = `${ROOT}mod.ts`;
export const GATE = `${ROOT}references/tools/diff-recap-check.mjs`;

export const read = (path) => Deno.readTextFileSync(ROOT + path);

/** Deno's cache stays where it is when a test gives a program another HOME. */
const denoDir = once(() => {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
  return JSON.parse(Buffer.from(stdout)).denoDir;
});

/** Runs a program to its end, and gives its exit code and both streams. */
export async function exec(program, args, { cwd = ROOT, stdin, env = {} } = {}) {
  const child = new Deno.Command(program, {
    args,
    cwd,
    env: { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", DENO_DIR: denoDir(), ...env },
    stdin: stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    stdin !== undefined && ReadableStream.from([Buffer.from(stdin)]).pipeTo(child.stdin),
  ]);
  const text = (bytes) => Buffer.from(bytes).toString();
  return { code, stdout: text(stdout), stdoutBytes: stdout, stderr: text(stderr) };
}

/** Runs the product as a user does, in `folder`. */
export function cli(folder, args, { deno = ["-A"], ...options } = {}) {
  return exec(Deno.execPath(), ["run", "-q", ...deno, MOD, ...args], {
    cwd: folder.dir,
    ...options,
  });
}

/** An environment in which `git` is a shell script. `$GIT` in it is the real one. */
export async function withGitScript(folder, script) {
  const bin = `${folder.root}/bin`;
  Deno.mkdirSync(bin, { recursive: true });
  Deno.writeTextFileSync(`${bin}/git`, `#!/bin/sh\nGIT='${await $.which("git")}'\n${script}\n`, {
    mode: 0o755,
  });
  return { PATH: `${bin}:${Deno.env.get("PATH")}` };
}

/** Puts the skill, as it now stands on disk, in another folder. */
export function copyOfSkill(folder) {
  for (const part of [".gitignore", "mod.ts", "deno.json", "deno.lock", "SKILL.md", "references"]) {
    cpSync(ROOT + part, `${folder}/${part}`, { recursive: true });
  }
  return folder;
}
