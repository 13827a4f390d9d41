// What must hold in every engine. Each check takes the package, a compiler, and a map of the files of the test's folder.

const TINTED = '#include "tint.h"\nfloat4 main() : SV_Target { return TINT * SCALE; }';
const FLAT = "float4 main() : SV_Target { return 6; }";
const profile = "ps_6_6";

function same(found, expected, what = "a value") {
  const [one, other] = [found, expected].map((it) => (it instanceof Uint8Array ? it.join() : JSON.stringify(it)));
  if (one !== other) throw new Error(`${what} is ${one?.slice(0, 200)}, not ${other?.slice(0, 200)}`);
}

function thrown(kind, work) {
  try {
    work();
  } catch (error) {
    if (error instanceof kind) return error;
    throw error;
  }
  throw new Error(`no ${kind.name} was thrown`);
}

function returning(expression) {
  return `float main(float x : X) : SV_Target { return ${expression}; }`;
}

export const checks = {
  "the samples give the program's bytes"(_, compiler, files) {
    const cases = JSON.parse(new TextDecoder().decode(files.get("cases.json")));
    same(cases.length > 40, true);
    for (const { source, expected, ...options } of cases) {
      const { object } = compiler.compile(files.get(source), { ...options, name: source, include: (it) => files.get(it) });
      same(object, files.get(expected), `${source} with ${options.arguments}`);
    }
  },

  "includes come from the callback alone"({ CompileError }, compiler) {
    const options = { profile, defines: { SCALE: 2 }, includeFolders: ["lib"] };
    const output = compiler.compile(TINTED, { ...options, include: (it) => (it === "lib/tint.h" ? "#define TINT 3" : null) });
    same(output.object, compiler.compile(FLAT, { profile }).object);
    same(output.includes, ["lib/tint.h"]);
    thrown(CompileError, () => compiler.compile(`#include "hlsl-samples/include/frame.hlsli"\n${FLAT}`, { profile }));
  },

  "a callback may throw or compile"(_, compiler) {
    thrown(SyntaxError, () => compiler.compile(TINTED, { profile, include: () => JSON.parse("") }));
    thrown(TypeError, () => compiler.compile(TINTED, { profile, include: async () => "" }));
    const include = () => compiler.compile("static const int TINT = 6;", { profile, arguments: ["-P"] }).preprocessed;
    const { object } = compiler.compile(TINTED, { profile, include, defines: { SCALE: true } });
    same(object, compiler.compile(FLAT, { profile }).object);
  },

  "a macro has a value or is left out"(_, compiler) {
    const source = `#ifdef FOG\n#error\n#endif\n${FLAT}`;
    same(compiler.compile(source, { profile, defines: { FOG: undefined } }).object, compiler.compile(FLAT, { profile }).object);
    for (const defines of [{ FOG: null }, new Map([["FOG", 1]])]) {
      thrown(TypeError, () => compiler.compile(FLAT, { profile, defines }));
    }
  },

  "diagnostics are objects"({ CompileError }, compiler) {
    const failure = (source, options) => thrown(CompileError, () => compiler.compile(source, { profile, ...options }));
    const [{ severity, location }] = failure(`\n${returning("colour")}`, { name: "é.hlsl" }).diagnostics;
    same([severity, location.file, location.line, location.column], ["error", "é.hlsl", 2, 46]);
    same(failure(FLAT, { arguments: ["-no-such-flag"] }).diagnostics[0].code, "invalid-argument");
    same(compiler.compile(returning("x.xx"), { profile }).diagnostics[0].severity, "warning");
  },

  "deep nesting is an error, and the compiler goes on"({ CompileError }, compiler) {
    const flat = compiler.compile(FLAT, { profile }).object;
    const shapes = [
      (depth) => returning(`${"abs(".repeat(depth)}x${")".repeat(depth)}`),
      (depth) => returning(`${"- ".repeat(depth)}x`),
      (depth) => `float main(float x : X) : SV_Target { ${"if (x > 0) { ".repeat(depth)}x--; ${"}".repeat(depth)} return x; }`,
    ];
    for (const shape of shapes) {
      compiler.compile(shape(100), { profile });
      same(thrown(CompileError, () => compiler.compile(shape(100_000), { profile })).diagnostics[0].code, "nesting-limit");
    }
    // The program takes this one, so what stops it is the engine.
    const calls = Array.from({ length: 20_000 }, (_, n) => `float f${n + 1}(float x) { return f${n}(x); }`);
    const chain = `float f0(float x) { return x; }\n${calls.join("\n")}\n${returning("f20000(x)")}`;
    same(thrown(CompileError, () => compiler.compile(chain, { profile })).diagnostics[0].code, "nesting-limit");
    same(compiler.compile(FLAT, { profile }).object, flat);
  },

  "libraries link"({ CompileError }, compiler) {
    const library = (source) => compiler.compile(source, { profile: "lib_6_6" }).object;
    const scale = library("export float scale() { return 6; }");
    const entry = library('float scale(); [shader("pixel")] float main() : SV_Target { return scale(); }');
    const { object } = compiler.link({ scale, entry }, { profile, entry: "main" });
    compiler.validate(object);
    same(compiler.disassemble(object).includes("float 6.000000e+00"), true);
    thrown(CompileError, () => compiler.link({ entry }, { profile, entry: "main" }));
  },

  "containers are reflected, and damaged ones refused"({ ContainerError }, compiler) {
    const source = "Texture2D image : register(t3); float4 main() : SV_Target { return image[uint2(0, 0)]; }";
    const { object } = compiler.compile(source, { profile });
    same(compiler.reflect(object).BoundResources.map((it) => [it.Name, it.BindPoint]), [["image", 3]]);
    for (const method of ["reflect", "disassemble", "validate"]) {
      thrown(ContainerError, () => compiler[method](object.slice(0, 100)));
    }
  },
};
