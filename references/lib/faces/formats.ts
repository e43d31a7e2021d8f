export const FORMATS = ["text", "markdown", "yon", "svg", "picture", "json", "patch"] as const;

/** A face that can be asked for outright. */
export type Format = typeof FORMATS[number];
