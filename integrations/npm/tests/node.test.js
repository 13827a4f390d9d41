import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

import * as hlslc from "hlslc";

import { checks } from "./checks.js";
import { files } from "./files.js";

const FLAT = "float4 main() : SV_Target { return 6; }";
const compiler = await hlslc.load();

for (const [name, check] of Object.entries(checks)) test(name, () => check(hlslc, compiler, files));

test("the manual runs", () => {
  const [, input] = /```js\n(.*?)```/s.exec(fs.readFileSync("manual.md", "utf8"));
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" });
  assert.match(stdout, /dx\.op\.storeOutput/, stderr);
});

test("the command reads and writes files and streams, and a failure changes none", (context) => {
  const cwd = fs.mkdtempSync(join(tmpdir(), "hlslc-"));
  context.after(() => fs.rmSync(cwd, { recursive: true }));
  const run = (line, input) => spawnSync(resolve("node_modules/.bin/hlslc"), line.split(" "), { cwd, input });
  const expected = Buffer.from(compiler.compile(FLAT, { profile: "ps_6_6" }).object);
  assert.deepEqual(run("-T ps_6_6 - -Fo -", FLAT).stdout, expected);

  fs.writeFileSync(join(cwd, "flat.hlsl"), FLAT);
  fs.symlinkSync("flat.dxil", join(cwd, "link"));
  assert.equal(run("-T ps_6_6 flat.hlsl -Fo link").status, 0);
  for (const [line, message] of [
    ["-T ps_6_6 missing.hlsl -Fo flat.dxil", /missing\.hlsl/],
    ["-T ps_6_6 -E other flat.hlsl -Fo flat.dxil", /other/],
    ["-T ps_6_0 flat.hlsl -Fo flat.dxil -Fc missing/flat.txt", /missing\/flat\.txt/],
    ["-T ps_6_6 flat.hlsl -Fo ./flat.hlsl", /input/],
    ["--batch", /native/],
  ]) {
    const { status, stderr } = run(line);
    assert.equal(status, 1, line);
    assert.match(String(stderr), message);
  }
  assert.deepEqual(fs.readdirSync(cwd).toSorted(), ["flat.dxil", "flat.hlsl", "link"]);
  assert.deepEqual(fs.readFileSync(join(cwd, "flat.dxil")), expected);
  assert.equal(fs.readFileSync(join(cwd, "flat.hlsl"), "utf8"), FLAT);
});
