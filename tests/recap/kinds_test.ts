import assert from "node:assert/strict";
import { kindOf } from "../../references/lib/recap/kinds.ts";
import { COMMIT, lines, Repo } from "../support/repo.ts";

const EXAMPLES = {
  source: `src/app.ts main.go lib/contest.rb src/Contest.java src/build/index.ts src/config.ts
    src/docs/render.py latest/a.c packages/coverage/index.ts bin/run styles/app.scss src/lock.rs
    src/pods/list.ts com/shop/vendor/Vendor.java target/arm/cpu.c coverage/control.py src/code_gen.py
    pod_spec.go src/spec/parser.ts src/dist/normal.js torch/dist/gamma.py src/third-party/stripe.ts
    src/testing.py is_generated.py src/Pods/List.tsx shop/vendor/models.py src/admin.js`,
  tests: `a.test.ts src/__tests__/a.js pkg/a_test.go tests/a.rs test_a.py spec/a_spec.rb conftest.py
    src/test/java/A.java app/UserTest.kt App.Tests/A.cs tests/fixtures/a.json src/a.snap
    pkg/testing/fake.go spec/support/login.rb engine/spec/helper.rb a.spec.ts tests/a.md`,
  docs: `README.md docs/conf.py guide/a.rst LICENSE CHANGELOG src/notes.txt .github/SUPPORT.md
    docs/specs/auth.md docs/billing_spec.md specs/001-login/plan.md docs/tests/how.md load_test.md`,
  config: `package.json .gitignore .github/workflows/ci.yml Dockerfile Makefile Cargo.toml go.mod
    vite.config.ts requirements-dev.txt CMakeLists.txt .github/wordlist.txt pom.xml build.gradle.kts .eslintrc.cjs
    openapi_spec.yaml docs/package.json spec/openapi.yaml buf.gen.yaml api.spec.json`,
  generated: `dist/app.js a.min.js api/a.pb.go a_pb2.py a.js.map src/__generated__/a.ts a.g.dart
    packages/a/dist/a.d.ts target/debug/a.d coverage/lcov.info htmlcov/a.html routeTree.gen.ts`,
  vendored: `vendor/a/a_test.go third_party/z/README.md node_modules/a/yarn.lock gradlew Pods/A/a.m
    app/ios/Pods/A/a.m api/vendor/github.com/a/b/c.go static/js/vendor/chart.js pip/_vendor/six.py`,
  lockfile: "package-lock.json pnpm-lock.yaml a/Cargo.lock go.sum uv.lock .terraform.lock.hcl",
  asset: "logo.svg docs/shot.PNG fonts/a.woff2 data/cities.csv",
};

Deno.test("the conventions of the main ecosystems decide a file's kind", () => {
  for (const [kind, paths] of Object.entries(EXAMPLES)) {
    for (const path of paths.split(/\s+/)) assert.equal(kindOf({ path }), kind, path);
  }
  assert.equal(kindOf({ path: "model.weights", binary: true }), "asset");
  assert.equal(kindOf({ path: '"caf\\351.md"' }), "docs");
});

Deno.test(".gitattributes wins, and the split by kind leaves nothing out", async () => {
  using repo = await Repo.create({
    ".gitattributes": `api.ts linguist-generated
      ext/** linguist-vendored=true
      samples/** linguist-documentation
      dist/** -linguist-generated
      vendor/** linguist-vendored=false\n`,
  });
  await repo.commit({
    "api.ts": lines(1, "a"),
    "ext/a.c": lines(2, "b"),
    "samples/a.ts": lines(4, "c"),
    "dist/a.js": lines(100, "d"),
    "vendor/a.go": lines(20, "e"),
    "yarn.lock": lines(8880, "f"),
  });
  const labels = { summary: "All sorts." };
  const [headline, split] = (await repo.recap({ range: COMMIT, labels })).output.split("\n").slice(
    2,
  );
  assert.equal(headline, "## 6 files · +9,007 / −0 · 124 lines to read · 8,883 generated");
  assert.equal(
    split,
    "+120 / −0 source · +4 / −0 docs · +1 / −0 generated · +2 / −0 vendored · +8,880 / −0 lockfile",
  );
});
