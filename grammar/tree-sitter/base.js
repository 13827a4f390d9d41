/**
 * @file Loads tree-sitter-hlsl, less the parts of C++ that HLSL does not have.
 *
 * Those parts make up most of its parser, and they turn names such as `new`, `and` and `module` into keywords.
 */

/// <reference types="tree-sitter-cli/dsl" />
// @ts-check

const { execFileSync } = require("node:child_process");
const path = require("node:path");

/**
 * The grammar in the crate that Cargo.toml names. It is published on crates.io only.
 *
 * @returns {Grammar<string>}
 */
function published() {
  const options = { cwd: __dirname, maxBuffer: Infinity };
  const metadata = execFileSync("cargo", ["metadata", "--format-version", "1"], options);
  /** @type {{ name: string, manifest_path: string }[]} */
  const packages = JSON.parse(metadata.toString()).packages;
  const [crate] = packages.filter(({ name }) => name === "tree-sitter-hlsl");
  return require(path.join(path.dirname(crate.manifest_path), "src", "grammar.json"));
}

/**
 * A rule without the alternatives that need one of `names`, or null if none is left.
 *
 * @param {any} rule
 * @param {Set<string>} names Rules, and keywords or punctuation in single quotes.
 * @returns {any}
 */
function prune(rule, names) {
  if (rule.type === "SYMBOL") return names.has(rule.name) ? null : rule;
  if (rule.type === "STRING") return names.has(`'${rule.value}'`) ? null : rule;
  if (rule.type.endsWith("TOKEN")) return rule;
  if (rule.content) {
    const content = prune(rule.content, names);
    if (content) return { ...rule, content };
    return rule.type === "REPEAT" ? blank() : null;
  }
  if (!rule.members) return rule;
  const members = rule.members.map((/** @type {Rule} */ member) => prune(member, names)).filter(Boolean);
  if (rule.type === "SEQ" && members.length < rule.members.length) return null;
  return members.length > 1 ? { ...rule, members } : (members[0] ?? null);
}

/**
 * tree-sitter-hlsl without `removed`, and without each rule that cannot do without them.
 *
 * @param {string[]} removed
 * @returns {GrammarSchema<string>}
 */
module.exports = function baseWithout(removed) {
  const base = published();
  const names = new Set(removed);
  for (let known = 0; known < names.size;) {
    known = names.size;
    for (const [name, rule] of Object.entries(base.rules)) {
      if (!prune(rule, names)) names.add(name);
    }
  }
  const kept = Object.entries(base.rules).filter(([name]) => !names.has(name));
  const rules = Object.fromEntries(kept.map(([name, rule]) => [name, prune(rule, names)]));
  // The types do not say that `grammar()` wraps what it returns.
  return /** @type {any} */ ({ grammar: { ...base, rules } });
};
