// Runs the checks in Chromium: the one on the path, unless `CHROMIUM` names another.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";

import { checks } from "./checks.js";
import { files } from "./files.js";

const PAGE = `<script type="module">
  const report = {};
  try {
    const [hlslc, { checks }] = [await import("/node_modules/hlslc/lib/index.js"), await import("/tests/checks.js")];
    const [compiler, files] = [await hlslc.load(), new Map()];
    for (const path of ${JSON.stringify([...files.keys()].filter((path) => !path.startsWith("node_modules")))}) {
      files.set(path, new Uint8Array(await (await fetch(path)).arrayBuffer()));
    }
    for (const [name, check] of Object.entries(checks)) {
      check(hlslc, compiler, files);
      report[name] = "passed";
    }
  } catch (error) {
    report.error = error.stack;
  }
  await fetch("/", { method: "POST", body: JSON.stringify(report) });
</script>`;

const FLAGS = [
  "--headless",
  "--disable-gpu",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

test("the checks pass in a browser", { timeout: 300_000 }, async (context) => {
  const server = createServer(async (request, response) => {
    if (request.method === "POST") server.emit("report", await json(request));
    const body = request.url === "/" ? PAGE : files.get(request.url.slice(1));
    const type = request.url.endsWith(".js") ? "text/javascript" : "text/html; charset=utf-8";
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const profile = mkdtempSync(join(tmpdir(), "hlslc-"));
  const words = [...FLAGS, `--user-data-dir=${profile}`, `http://127.0.0.1:${server.address().port}/`];
  const browser = spawn(process.env.CHROMIUM ?? "chromium", words, { stdio: ["ignore", "ignore", "pipe"] });
  browser.stderr.resume();
  // Its children write to the profile until they end, and that is when the pipe closes.
  const exit = once(browser, "close");
  context.after(async () => {
    server.close().closeAllConnections();
    browser.kill();
    await exit;
    await rm(profile, { recursive: true, maxRetries: 10 });
  });
  const [report] = await Promise.race([once(server, "report"), exit.then(() => [{ error: "the browser has ended" }])]);
  assert.deepEqual(report, Object.fromEntries(Object.keys(checks).map((name) => [name, "passed"])));
});
