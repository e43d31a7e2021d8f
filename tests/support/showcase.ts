/** The repository that the manual's commands are run in, and whose output it shows. */
import { Repo } from "./repo.ts";

const server = (limit = "", imports = "") =>
  `${imports}import { harvest } from "./harvest.ts";

export function serve(request: Request): Response {
${limit}  return Response.json(harvest());
}
`;

const serverTest = (mark = "") =>
  `import { serve } from "../src/server.ts";

it${mark}("serves a burst", () => {
  for (let at = 0; at < 100; at++) expect(serve(request).status).toBe(200);
});
`;

const LIMIT = `const RATE = Number(process.env.RATE_LIMIT ?? 60);
const buckets = new Map<string, number>();

/** Whether a client may make one more request. */
export function take(client: string): boolean {
  const left = buckets.get(client) ?? RATE;
  buckets.set(client, left - 1);
  return left > 0;
}

setInterval(() => buckets.clear(), 60_000);
`;

const LIMIT_TEST = `import { take } from "../src/limit.ts";

it("refuses the 61st request", () => {
  for (let at = 0; at < 60; at++) take("a");
  expect(take("a")).toBe(false);
});
`;

/** `rate-limit` is checked out, and has one commit more than `main`. */
export async function showcaseRepo() {
  const repo = await Repo.create({
    "config.yaml": "upstream:\n  timeout: 30\n  password: Summer2024\n",
    "src/harvest.ts": "export const harvest = () => ({ apples: 3 });\n",
    "src/main.ts": 'import { serve } from "./server.ts";\n\nDeno.serve(serve);\n',
    "src/server.ts": server(),
    "tests/server.test.ts": serverTest(),
  }, { name: "orchard" });

  await repo.git("switch", "-qc", "rotate");
  await repo.commit(
    { "config.yaml": "upstream:\n  timeout: 30\n  password: Winter2025\n" },
    "Change the password to Winter2025",
  );

  await repo.git("switch", "-qc", "rate-limit", "main");
  await repo.commit({
    "src/limit.ts": LIMIT,
    "src/server.ts": server(
      "  if (!take(clientOf(request))) return tooMany();\n",
      'import { take } from "./limit.ts";\n',
    ),
    "tests/limit.test.ts": LIMIT_TEST,
    "tests/server.test.ts": serverTest(".skip"),
  }, "Limit each client's rate");
  return repo;
}
