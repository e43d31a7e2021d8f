/** Lines that a reader would take for a recap's own, though they do not parse. */

export const NEARLY_A_HEADLINE = /^[\s#~]*\d[\d,]*\s+files?\s*[·•]\s*\+/i;
export const HAS_COUNTS = /\+\s?\d[\d,]*\s*\/\s*[-−–—]\s?\d/;
