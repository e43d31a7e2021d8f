/** The least that any run can cost: Deno starting, dax loading, and one git call. */
import $ from "dax";

await $`git rev-parse --git-dir`.quiet();
