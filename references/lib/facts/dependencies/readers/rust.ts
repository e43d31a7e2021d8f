import { fieldsOf, stringOf } from "../../../input/loose.ts";
import { listOf, type Package, parseToml, type Reader } from "../packages.ts";

const SECTIONS = {
  "dependencies": "runtime",
  "build-dependencies": "development",
  "dev-dependencies": "development",
} as const;

export const cargoToml: Reader = async (text) => {
  const manifest = await parseToml(text);
  const targets = Object.values(fieldsOf(manifest.target));
  const holders = [manifest, manifest.workspace, ...targets].map(fieldsOf);
  return holders.flatMap((holder) =>
    Object.entries(SECTIONS).flatMap(([section, scope]) =>
      Object.entries(fieldsOf(holder[section])).flatMap(([key, value]): Package => {
        const { package: name = key, version = value, rev, tag, path } = fieldsOf(value);
        const asked = stringOf(version) ?? stringOf(tag) ?? stringOf(rev);
        return { name: String(name), version: !path && asked || "", scope };
      })
    )
  );
};

/** A package with no source is the workspace's own, and names a version only where there are two. */
export const cargoLock: Reader = async (text) => {
  const all = listOf((await parseToml(text)).package).map(fieldsOf);
  const direct = new Set(
    all.flatMap(({ source, dependencies }) => source ? [] : listOf(dependencies)).map((one) =>
      String(one).replace(/ \(.*/, "")
    ),
  );
  return all.flatMap(({ name, version, source }): Package | [] => {
    const isDirect = direct.has(`${name}`) || direct.has(`${name} ${version}`);
    const scope = isDirect ? undefined : "indirect";
    return source ? { name: String(name), version: String(version), scope, isDirect } : [];
  });
};
