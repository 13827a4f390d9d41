import { readdirSync, readFileSync, statSync } from "node:fs";

// `cargo xtask check-dist npm` runs the tests in a folder with the installed package, the samples and `cases.json`.
const paths = readdirSync(".", { recursive: true }).filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
export const files = new Map(paths.map((path) => [path, new Uint8Array(readFileSync(path))]));
