// Installs the .vsix in code-server, which is VS Code served to a browser, and opens that in headless Chromium.
// HLSLC_PROGRAM and HLSLC_VSIX name what is tested.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { tmpdir } = require("node:os");
const test = require("node:test");
const { until } = require("./driver/until.js");

const BROWSER_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // Without it, headless Chromium ends once the page has loaded.
  "--remote-debugging-port=0",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

function writeProject(folder) {
  for (const name of ["include", "tools"]) fs.mkdirSync(`${folder}/${name}`, { recursive: true });
  fs.writeFileSync(`${folder}/tint.hlsl`, '#include "scale.hlsli"\nfloat main() : SV_Target { return STEPS * scale; }\n');
  fs.writeFileSync(`${folder}/include/scale.hlsli`, "static const float scale = 2;\n");
  fs.symlinkSync(fs.realpathSync(process.env.HLSLC_PROGRAM), `${folder}/tools/hlslc`);
}

/** Ends a process and its children. */
async function end(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  process.kill(-child.pid, "SIGKILL");
  await once(child, "exit");
}

test("the extension works in the editor", async (context) => {
  const [home, children] = [fs.mkdtempSync(`${tmpdir()}/hlslc-`), []];
  context.after(async () => {
    await Promise.all(children.map(end));
    fs.rmSync(home, { recursive: true, maxRetries: 10 });
  });
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, EXTENSIONS_GALLERY: "{}", HLSLC_OUTCOME: `${home}/outcome` };
  const start = (program, words) => {
    children.push(spawn(program, words, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] }));
    return children.at(-1);
  };

  writeProject(`${home}/project`);
  fs.cpSync(`${__dirname}/driver`, `${home}/extensions/driver`, { recursive: true });
  const folders = [`--extensions-dir=${home}/extensions`, `--user-data-dir=${home}/data`];
  execFileSync("code-server", [...folders, "--install-extension", process.env.HLSLC_VSIX], { env });

  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const server = start("code-server", [...folders, ...offline, "--bind-addr=127.0.0.1:0", "--auth=none", "--disable-workspace-trust"]);
  let log = "";
  server.stdout.on("data", (text) => (log += text));
  const [address] = await until("the server", () => log.match(/http:\/\/127\.0\.0\.1:\d+\//));
  start("chromium", [...BROWSER_FLAGS, `--user-data-dir=${home}/browser`, `${address}?folder=${home}/project`]);

  const outcome = () => fs.existsSync(env.HLSLC_OUTCOME) && fs.readFileSync(env.HLSLC_OUTCOME, "utf8");
  assert.equal(await until("the outcome", outcome, Date.now() + 300_000), "passed");
});
