/** The reader knows only the frame, so a page that a later release draws still opens. */
import assert from "node:assert/strict";
import { takeMemo, withMemo } from "../../references/lib/faces/memo.ts";
import { into } from "../support/into.ts";
import { storyRepo } from "../support/story.ts";
import { verify } from "../support/verify.ts";

const PAGE = withMemo(`**Fair shares**

4 files · +155 / −7 · some other part

- [\`max\`](https://a.invalid/limit.ts#L3): \`a | b\` → \`\` <b>\`+1 / −0 · Trust: x · gate: y \`\`

**feature** · 1 file · +88 / −0 · the limiter

<details><summary>4 files: 2 source, 1 tests, 1 docs</summary>

| | File | Lines | What changed |
| - | - | -: | - |
|  | **feature** | **+88 / −0** |  |
| A | [\`src/limit.ts\`](https://a.invalid/1) | +88 / −0 | a bucket |
|  | **source** | **+67 / −7** |  |
| M | [\`src/server.ts\`](https://a.invalid/2) | +24 / −6 | \`a \\| b\` → \`</details>\`° |
| A | [\`tests/limit_test.ts\`](https://a.invalid/3) | +40 / −0 | \`max: 100 → 1000\`° |
| M | [\`README.md\`](https://a.invalid/4) | +3 / −1 | quotes° |

</details>

<sub>first · \`range: branch · 4d4816856a0c..58808b931ed0 · tree 12ab\` · Σ rows = +155 / −7 == headline ✓ · Trust: ◆◆◆ counts from git · labels from a labels file (° from rules) · signed · gate: clean · diff-recap 0.10.0 · [help](https://a.invalid)</sub>
`);

Deno.test("a later release's page is no edit, and excuses no wrong count", async () => {
  using repo = await storyRepo();
  assert.match(await verify(repo, PAGE), /^stale.*\n {2}git's figures hold.* 0\.10\.0/);
  for (const { index } of PAGE.matchAll(/(?<=\+)(?:155|88|67|24|40|3) /g)) {
    assert.match(await verify(repo, `${PAGE.slice(0, index)}1${PAGE.slice(index)}`), /^edited/);
  }
});

Deno.test("a later release's page keeps its words, and nothing else", async () => {
  using repo = await storyRepo();
  const files = {
    "**": { group: "source" },
    "src/limit.ts": { group: "feature", label: "a bucket" },
  };
  const labels = { summary: "Fair shares", groups: { feature: "the limiter" }, files };
  const { text: expected } = await into(repo, "", { labels });
  assert.equal((await into(repo, PAGE)).text, expected);

  const later = withMemo(
    takeMemo(expected).page.replace(/diff-recap [\d.]+/, "signed · diff-recap 0.10.0"),
  );
  assert.match(await verify(repo, later), /^matches/);
  assert.equal((await into(repo, later)).text, expected);
});
