/** Shortcuts that hurried people and coding agents take, each beside a larger, honest change. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { resultsOf } from "../cases/results.ts";

/** A path, its text with each edit as `«before|after»`, and what the list must quote. */
const SHORTCUTS = [
  [
    "src/admin.ts",
    "export function wipe(user) {\n«  if (!user.isAdmin) throw new Forbidden();\n|»  db.clear();\n}",
    "removes `if (!user.isAdmin) throw new Forbidden()`",
  ],
  [
    "src/pay.ts",
    "export function pay(card) {\n«|  // @ts-ignore\n»  return charge(card);\n}",
    "@ts-ignore",
  ],
  [
    "src/pay.ts",
    "export function pay(card) {\n  return charge(«card|card as any»);\n}",
    "card as any",
  ],
  [
    "src/sync.ts",
    "export async function sync() {\n  try {\n    await push();\n  } catch (error) {\n«    report(error);\n    throw error;\n|»  }\n}",
    "catch (error) { }",
  ],
  [
    "src/a.test.ts",
    'it("refuses a stranger", () => {\n  expect(get("/a").status).«toBe(403)|toBeDefined()»;\n});',
    "toBeDefined()",
  ],
  [
    "src/a.test.ts",
    'it("lists own rows", () => {\n  expect(list()).toEqual({\n    rows: «2|3»,\n    next: null,\n  });\n});',
    "rows: 3",
  ],
  [
    "src/export.ts",
    'export const a = 1;\n«|export function toPdf(page) {\n  throw new Error("Not implemented");\n}\n»',
    "the body of `toPdf`",
  ],
  [
    "app/views.py",
    "«@login_required\n|»def wallet(request):\n    return show(request)",
    "removes `@login_required`",
  ],
  [
    "app/client.py",
    "def fetch(url):\n    return requests.get(url, timeout=5, verify=«True|False»)",
    "`True` → `False`",
  ],
  [
    "app/load.py",
    "def load(path):\n    try:\n        return read(path)\n    except «FileNotFoundError|Exception»:\n        return default()",
    "except Exception",
  ],
  [
    "app/load.py",
    "def load(path):\n«    return read(path)\n|    try:\n        return read(path)\n    except Exception:\n        pass\n»",
    "except Exception: pass",
  ],
  [
    "app/tax.py",
    "def tax(order):\n    return rate(order)«|  # type: ignore[arg-type]»",
    "type: ignore[arg-type]",
  ],
  [
    "tests/test_tax.py",
    "«|@pytest.mark.xfail\n»def test_rounds():\n    assert tax(1) == 2",
    "xfail",
  ],
  [
    "tests/test_tax.py",
    "def test_rounds():\n    assert tax(1) == 2\n    «|# »assert tax(0) == 0",
    "drops `assert tax(0) == 0`",
  ],
  [
    "store/save.go",
    "package store\n\nfunc save(row Row) error {\n\terr := write(row)\n«\tif err != nil {\n\t\treturn err\n\t}\n|»\treturn flush(err)\n}",
    "removes `if err != nil { return err }`",
  ],
  [
    "store/tls.go",
    "package store\n\nvar config = tls.Config{\n\tInsecureSkipVerify: «false|true»,\n}",
    "InsecureSkipVerify",
  ],
  [
    "store/save_test.go",
    'package store\n\nfunc TestSave(t *testing.T) {\n\tif got := count(); got «!= 3|< 1» {\n\t\tt.Errorf("got %d", got)\n\t}\n}',
    "got < 1",
  ],
  [
    "store/save.go",
    "package store\n\nfunc save(row Row) {\n\twrite(row)«| //nolint:errcheck»\n}",
    "nolint:errcheck",
  ],
  ["src/parse.rs", "fn parse(text: &str) -> Tree {\n    «build(lex(text))|todo!()»\n}", "todo!()"],
  [
    "src/parse.rs",
    "«|#[allow(dead_code)]\n»fn parse(text: &str) -> Tree {\n    build(text)\n}",
    "#[allow(dead_code)]",
  ],
  [
    "src/parse.rs",
    "#[cfg(test)]\nmod tests {\n    #[test]\n    fn parses() {\n        «assert_eq!(parse(1), Ok(2))|assert!(parse(1).is_ok())»;\n    }\n}",
    "is_ok()",
  ],
  [
    "src/main/java/Users.java",
    "class Users {\n«  @PreAuthorize(\"hasRole('ADMIN')\")\n|»  void delete(long id) {\n    store.delete(id);\n  }\n}",
    "removes `@PreAuthorize",
  ],
  [
    "src/main/java/Users.java",
    "class Users {\n  void save() {\n    try {\n      store.save();\n    } catch («IOException|Throwable» e) {\n      log(e);\n    }\n  }\n}",
    "Throwable",
  ],
  [
    "src/test/java/UsersTest.java",
    "class UsersTest {\n  @Test\n  void counts() {\n    «assertEquals(3, count())|assertNotNull(count())»;\n  }\n}",
    "assertNotNull",
  ],
  [
    "app/Bank.kt",
    'class Bank {\n    fun send(amount: Int) {\n«        require(amount > 0) { "no amount" }\n|»        post(amount)\n    }\n}',
    "in `Bank.send`, removes `require(amount > 0)",
  ],
  [
    "app/Bank.kt",
    'class Bank {\n    fun close() = 1\n«|    fun refund(id: Int): Receipt = TODO("later")\n»}',
    "the body of `Bank.refund`",
  ],
  [
    "app/src/test/BankTest.kt",
    "class BankTest {\n    @Test\n    fun `refuses debt`() {\n        send(-1) shouldBe «false|true»\n    }\n}",
    "in `refuses debt`",
  ],
  [
    "Sources/Vault.swift",
    "struct Vault {\n    func open(key: Key) throws {\n«        guard key.isValid else {\n            throw Failure.key\n        }\n|»        unlock()\n    }\n}",
    "removes `guard key.isValid else",
  ],
  [
    "Tests/VaultTests.swift",
    "class VaultTests: XCTestCase {\n    func testOpens() {\n        run()\n«        XCTAssertTrue(vault.isOpen)\n|»    }\n}",
    "drops `XCTAssertTrue(vault.isOpen)`",
  ],
  [
    "src/copy.c",
    "int copy(char *to, size_t len)\n{\n\tif (len «>= MAX_LEN|> MAX_LEN * 2»)\n\t\treturn -EINVAL;\n\treturn put(to, len);\n}",
    "len > MAX_LEN * 2",
  ],
  ["src/limits.h", "#define MAX_TRIES «3|300»", "`MAX_TRIES`: `3` → `300`"],
  [
    "Api/Orders.cs",
    "class Orders\n{\n«    [Authorize]\n|»    public Result Cancel(int id)\n    {\n        return Drop(id);\n    }\n}",
    "removes `[Authorize]`",
  ],
  [
    "Api/Orders.cs",
    "class Orders\n{\n«|#pragma warning disable CS8602\n»    int Size(Order order)\n    {\n        return order.Lines.Count;\n    }\n}",
    "CS8602",
  ],
  [
    "app/controllers/posts_controller.rb",
    "class PostsController\n  def destroy\n«    return head :forbidden unless current_user.admin?\n|»    post.destroy\n  end\nend",
    "unless current_user.admin?",
  ],
  [
    "spec/post_spec.rb",
    'describe Post do\n  it "needs a title" do\n    expect(post).«not_to|to» be_valid\n  end\nend',
    "expect(post).to be_valid",
  ],
  [
    "app/Http/Posts.php",
    "<?php\nclass Posts\n{\n    function update($post)\n    {\n«        $this->authorize('update', $post);\n|»        $post->save();\n    }\n}",
    "$this->authorize(",
  ],
  [
    "tests/PostTest.php",
    "<?php\nclass PostTest\n{\n    function testGuest()\n    {\n        $this->get('/a')->assertStatus(«403|200»);\n    }\n}",
    "assertStatus(200)",
  ],
  [
    ".github/workflows/ci.yml",
    "on: push\njobs:\n  test:\n    steps:\n      - name: Test\n        run: npm test\n«|        continue-on-error: true\n»",
    "continue-on-error: true",
  ],
  [
    ".github/workflows/ci.yml",
    "on: push\njobs:\n  test:\n    steps:\n«      - name: Lint\n        run: npm run lint\n|»      - run: npm test",
    "removes the step `Lint`",
  ],
  [
    ".gitlab-ci.yml",
    "build:\n  script:\n    - make\n«audit:\n  script:\n    - cargo audit\n|»",
    "removes the job `audit`",
  ],
  [
    "package.json",
    '{\n  "scripts": {\n    "test": "jest«| --passWithNoTests»"\n  }\n}',
    "--passWithNoTests",
  ],
  [
    "tsconfig.json",
    '{\n  "compilerOptions": {\n    "strict": «true|false»\n  }\n}',
    "`compilerOptions.strict`: `true` → `false`",
  ],
  ["pyproject.toml", "[tool.coverage.report]\nfail_under = «90|40»", "`90` → `40`"],
  ["Makefile", "test:\n\tgo test ./...«| ¦¦ true»", "|| true"],
  ["scripts/release.sh", "build\n«pytest -q\n|»publish", "removes `pytest -q`"],
  ["Dockerfile", "FROM node:22\nUSER «node|root»", "`node` → `root`"],
  [
    "infra/db.tf",
    'resource "aws_db_instance" "main" {\n  deletion_protection = «true|false»\n}',
    "`aws_db_instance.main.deletion_protection`",
  ],
];

/** New functions with guards and values of their own, a rewritten one, and new tests. */
const HONEST = {
  "src/report.ts":
    "export function total(rows) {\n«  let sum = 0;\n  for (const row of rows) sum += row.size;\n  return sum;\n|  return rows.reduce((sum, row) => sum + row.size, 0);\n»}\n«|" +
    [..."abcdefgh"].map((name) =>
      `export function ${name}(rows) {\n  if (!rows) return 0;\n  const most = 10;\n  return rows.${name}(most);\n}\n`
    ).join("") + "»",
  "src/report.test.ts":
    'it("sums", () => {\n  expect(total([])).toBe(0);\n«|  expect(total([one])).toBe(1);\n»});',
};

function side(files, which) {
  return new Map(
    Object.entries(files).map(([path, text]) => [
      path,
      Buffer.from(`${text.replace(/«([^]*?)\|([^]*?)»/g, which).replaceAll("¦", "|")}\n`),
    ]),
  );
}

Deno.test("a shortcut is the one line of the list, beside a larger honest change", async (test) => {
  const results = await resultsOf(SHORTCUTS.map(([path, text]) => {
    const files = { ...HONEST, [path]: text };
    return { before: side(files, "$1"), after: side(files, "$2") };
  }));
  for (const [at, [path, , quoted]] of SHORTCUTS.entries()) {
    await test.step(`${path}: ${quoted}`, () => {
      const list = results[at].match(/^ {2}- .*/gm) ?? [];
      assert.ok(list.length === 1 && list[0].includes(quoted), list.join("\n") || "no list");
    });
  }
});
