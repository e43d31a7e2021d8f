import { fieldsOf, stringOf } from "../../../input/loose.ts";
import { listOf, type Reader } from "../packages.ts";

export const composerJson: Reader = (text) => {
  const manifest = fieldsOf(JSON.parse(text));
  return ([["require", "runtime"], ["require-dev", "development"]] as const)
    .flatMap(([key, scope]) =>
      Object.entries(fieldsOf(manifest[key]))
        .map(([name, version]) => ({ name, version: stringOf(version) ?? "", scope }))
    );
};

export const composerLock: Reader = (text) => {
  const lock = fieldsOf(JSON.parse(text));
  return [...listOf(lock.packages), ...listOf(lock["packages-dev"])].map(fieldsOf)
    .map(({ name, version }) => ({ name: stringOf(name) ?? "", version: stringOf(version) ?? "" }));
};
