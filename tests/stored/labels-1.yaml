digest: 262907
summary: "Each client now gets a token bucket, and a 429 when it is empty."
groups: { feature: limiter and wiring }
files:
  src/limit.ts: { group: feature, label: new token bucket }
  "tests/**": burst and refill cases
