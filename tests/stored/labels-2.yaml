digest: "262907"
description: |
  One busy client could starve the rest. Each now has a token bucket.

  ## Testing

  The new tests cover bursts and refills.
files:
  src/limit.ts: "new token bucket"
