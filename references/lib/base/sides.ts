export const SIDES = ["before", "after"] as const;

export type SideName = typeof SIDES[number];

export type Both<T> = Readonly<Record<SideName, T>>;

export function both<T>(make: (side: SideName) => T): Both<T> {
  return { before: make("before"), after: make("after") };
}

export function otherSide(side: SideName): SideName {
  return side === "before" ? "after" : "before";
}
