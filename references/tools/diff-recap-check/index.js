// Lets Node run this folder by its name. A dynamic import works whatever a host's package.json says.
import("../diff-recap-check.mjs");
