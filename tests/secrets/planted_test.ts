/** Secrets are planted wherever a fact, a label or the brief may quote, and sought in every output. */
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { FORMATS } from "../../references/lib/faces/draw.ts";
import { exec, ROOT } from "../support/cli.ts";
import { facesOf, inProcess } from "../support/protocol.ts";
import { COMMIT, Folder, Repo } from "../support/repo.ts";

/** Here any text is a secret, by its file or its name. `§` is the secret, and `¶` a number near it. */
const NAMED = [
  [".env.production", "APP=shop\nSTRIPE=§\n\nWORKERS=¶\n"],
  [".npmrc", "//packages.example/:_authToken=§\nfetch-retries=¶\n"],
  ["secret.yaml", "kind: Secret\nmetadata:\n  generation: ¶\nstringData:\n  dsn: §\n"],
  ["config.yml", "db:\n  password: §\n  pool: ¶\n"],
  ["settings.json", '{\n  "apiKey": "§",\n  "tries": ¶\n}\n'],
  ["app.toml", '[mail]\nsmtp_password = "§"\nport = ¶\n'],
  ["main.tf", 'resource "db" "main" {\n  password = "§"\n  size = ¶\n}\n'],
  ["Dockerfile", "FROM node\nENV API_TOKEN=§\nENV WORKERS=¶\n"],
  ["deploy.sh", 'serve --port ¶ "${DB_PASSWORD:-§}"\n'],
  ["client.py", 'def connect(host, password="§", tries=¶):\n    return host\n'],
  ["read.py", 'start(os.getenv("CLIENT_SECRET", "§"), tries=¶)\n'],
  ["flags.go", 'package a\n\nfunc f() {\n\tflag.String("token", "§", "tries ¶")\n}\n'],
  ["Login.kt", 'fun login() {\n    if (password != "§") throw Denied(¶)\n}\n'],
  ["api.ts", 'export function call(tries = ¶, apiKey: string = "§") {}\n'],
  ["package.json", '{"dependencies": {"a": "git+https://bot:§@example.invalid/a.git#v¶"}}\n'],
  ["requirements.txt", "a @ https://bot:§@example.invalid/a-¶.zip\n"],
  ["db.rb", 'URL = "postgres://app:§@db.example/shop?pool=¶"\n'],
  ["README.md", "# Use\n\nSend ¶ to https://api.example/v1?access_token=§ first.\n"],
];

/** Here it is one only by its shape. */
const UNNAMED = [
  ["a.test.ts", 'test("works with §", () => {\n  expect(call("§")).toBe(¶);\n});\n'],
  ["server.js", 'app.post("/hooks/§", receive(¶));\n'],
  ["names.ts", 'export const table = {\n  "§": ¶,\n};\nexport function f(a = "§", b = ¶) {}\n'],
  ["migrations/001_a.sql", "UPDATE users SET note = '§' WHERE id = ¶;\n"],
  [".github/workflows/ci.yml", "on: push\njobs:\n  a:\n    steps:\n      - run: npm test § ¶\n"],
  ["NOTES.md", "# §\n\nIt takes ¶ days.\n"],
  ["keys.json", '{\n  "§": {\n    "limit": ¶\n  }\n}\n'],
  ["lib.rs", 'fn f() {\n    todo!("§ ¶");\n}\n'],
];

const letters = (alphabet, length) =>
  fc.string({
    unit: fc.noBias(fc.constantFrom(...alphabet)),
    minLength: length,
    maxLength: length,
  });
const CONSONANTS = "bcdfghjklmnpqrstvwxz";
const password = letters(CONSONANTS, 11);
const token = fc.tuple(fc.constantFrom("ghp_", "sk-", ""), letters(CONSONANTS + "KQXZ2479", 90))
  .map(([prefix, body]) => `${prefix}7${body}`);

/** Each makes the two sides of a file from its text, and two secrets. */
const EDITS = {
  added: (fill, [one]) => [undefined, fill(one, 1)],
  deleted: (fill, [one]) => [fill(one, 1), null],
  rotated: (fill, [one, two]) => [fill(one, 1), fill(two, 1)],
  purged: (fill, [one]) => [fill(one, 1), fill("$FROM_VAULT", 1)],
  beside: (fill, [one]) => [fill(one, 1), fill(one, 2)],
};

const plantOf = ([path, text], secret) =>
  fc.record({
    path: fc.constant(path),
    text: fc.constant(text),
    secrets: fc.tuple(secret, secret),
    edit: fc.constantFrom(...Object.keys(EDITS)),
    // Six make a repeat.
    copies: fc.constantFrom(1, 1, 6),
  });

const plants = fc.tuple(
  ...NAMED.map((spot) => plantOf(spot, password)),
  ...UNNAMED.map((spot) => plantOf(spot, token)),
);

function sidesOf(planted) {
  const sides = [{ "kept.txt": "kept\n" }, {}];
  for (const { path, text, secrets, edit, copies } of planted) {
    const fill = (secret, number) => text.replaceAll("§", secret).replaceAll("¶", number);
    for (let copy = 0; copy < copies; copy++) {
      for (const [at, content] of EDITS[edit](fill, secrets).entries()) {
        if (content !== undefined) sides[at][copy ? `copy${copy}/${path}` : path] = content;
      }
    }
  }
  return sides;
}

/** Any six letters of a secret are too many. */
function leakIn(output, planted) {
  return planted.find(({ secrets }) =>
    secrets.some((secret) =>
      [...secret.matchAll(/(?=(\w{6}))/g)].some(([, part]) => output.includes(part))
    )
  );
}

Deno.test("no part of a planted secret is in any output but the patch", async () => {
  await fc.assert(
    fc.asyncProperty(plants, async (planted) => {
      const [before, after] = sidesOf(planted);
      using repo = await Repo.create(before);
      await repo.commit(after);
      const faceIn = await facesOf(repo, { range: COMMIT });
      for (const format of FORMATS) {
        // The patch is no face of the recap, and shows that a leak would be seen.
        const output = format === "patch"
          ? (await repo.recap({ range: COMMIT, format })).output
          : await faceIn(format);
        assert.equal(Boolean(leakIn(output, planted)), format === "patch", output);
      }
      const brief = await inProcess(repo, ["brief", "commit"]);
      assert.equal(brief.code, 0, brief.stderr);
      assert.equal(leakIn(brief.stdout + brief.stderr, planted), undefined, brief.stdout);
    }),
    { seed: 20, numRuns: 5, endOnFailure: true },
  );
});

Deno.test("a fact that holds a file's raw text does not compile", async () => {
  using folder = new Folder();
  const sortWith = (type, name) => `
    import { defineSort } from "${ROOT}references/lib/facts/sort.ts";
    import { redact, type Redacted } from "${ROOT}references/lib/secrets/redact.ts";
    export const used: Redacted = redact("");
    export const sort = defineSort<{ type: "own"; name: ${type} }>({
      find: ({ files }) => files.map(({ texts }) => ({ type: "own" as const, name: ${name} })),
      phrase: ({ name }) => name,
    });`;
  folder.write({
    "hidden.ts": sortWith("Redacted", 'redact(texts.after ?? "")'),
    "raw.ts": sortWith("string", 'texts.after ?? ""'),
    "miscast.ts": sortWith("Redacted", 'texts.after ?? ""'),
  });
  const files = ["hidden.ts", "raw.ts", "miscast.ts"];
  const args = ["check", "--config", `${ROOT}deno.json`, ...files];
  const { stderr } = await exec(Deno.execPath(), args, { cwd: folder.dir });
  assert.deepEqual(files.filter((file) => stderr.includes(`/${file}:`)), ["raw.ts", "miscast.ts"]);
});
