// This machine's files and streams, as wasm/src/files.rs asks for them.

import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";

import { type Answerer, type Part, type Received, text } from "./machine.js";

const STANDARD_INPUT = "/dev/stdin";
const NO_SUCH_FILE = new Set(["ENOENT", "ENOTDIR", "EISDIR", "EINVAL", "ENAMETOOLONG"]);
const STREAMS = new Map<string, NodeJS.WriteStream>([
  ["/dev/stdout", process.stdout],
  ["/dev/stderr", process.stderr],
]);

export const answer: Answerer = (question, parts) => {
  try {
    return question === "replace" ? replace(parts) : answerAbout(question, text(parts[0]), parts[1]);
  } catch (error) {
    const isMissing = NO_SUCH_FILE.has((error as NodeJS.ErrnoException).code ?? "");
    return question === "read" && isMissing ? undefined : (error as Error);
  }
};

function answerAbout(question: string, path: string, bytes: Uint8Array = new Uint8Array()): Part[] {
  switch (question) {
    case "read":
      return [fs.readFileSync(path === STANDARD_INPUT ? 0 : path)];
    case "list":
      return fs.readdirSync(path);
    case "find": {
      const found = fs.statSync(path, { bigint: true });
      const numbers = [found.dev, found.ino].map((number) => String(BigInt.asUintN(64, number)));
      return [...numbers, found.isFile() ? "file" : "other"];
    }
    default:
      if (STREAMS.has(path)) STREAMS.get(path)?.write(bytes);
      else fs.writeFileSync(path, bytes, { flag: "a" });
      return [];
  }
}

/** `parts` are paths and contents by turns. */
function replace(parts: Received): Part[] {
  const staged: { path: string; temporary: string; destination: string }[] = [];
  try {
    for (let index = 0; index < parts.length; index += 2) {
      const path = text(parts[index]);
      writing(path, () => {
        const destination = behindLinks(path);
        const temporary = join(dirname(destination), `.hlslc-${randomBytes(8).toString("hex")}.tmp`);
        staged.push({ path, temporary, destination });
        fs.writeFileSync(temporary, parts[index + 1] ?? "");
      });
    }
    for (const { path, temporary, destination } of staged) writing(path, () => fs.renameSync(temporary, destination));
    return [];
  } catch (error) {
    for (const { temporary } of staged) if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
    throw error;
  }
}

function writing(path: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    // The rest of Node's message would name the temporary file.
    throw new Error(`cannot write '${path}': ${(error as Error).message.split(",")[0]}`, { cause: error });
  }
}

/** A link is written through, also to a file that does not exist yet. */
function behindLinks(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync.native(path);
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false });
  return isLink ? behindLinks(resolve(fs.realpathSync.native(dirname(path)), fs.readlinkSync(path))) : path;
}
