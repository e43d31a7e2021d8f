/** Loaded before the tests, so that an example in a comment can use `assert` with no import. */
import assert from "node:assert/strict";

Object.assign(globalThis, { assert });
