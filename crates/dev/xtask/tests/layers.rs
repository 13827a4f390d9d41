//! Holds each layer to its rule. A layer is a folder of `crates/`, and docs/contributing/architecture.md says what each may know.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;
use xshell::{Shell, cmd};

/// The front end's crates that others may read: all but those that know the grammar and the rules of the language.
const WAIST: [&str; 4] = ["front/source", "front/spec", "front/number", "front/hl"];

/// What the tools may use beside the library: finished modules and containers, and what they are made of.
const FINISHED: [&str; 6] =
    ["dxil/module", "dxil/container", "dxil/reflect", "dxil/llvm-bridge", "middle/llvm", "front/spec"];

/// Each is a crate's folder under `crates/`.
fn may_use(user: &str, used: &str) -> bool {
    let [user_layer, used_layer] = [user, used].map(|folder| folder.split('/').next().unwrap());
    let is_shared = WAIST.contains(&used) || used_layer == "middle";
    match user_layer {
        "front" => used_layer == "front",
        "middle" => is_shared,
        // Reflection gives one description of a finished module of either kind.
        "dxil" if (user, used) == ("dxil/reflect", "spirv/module") => true,
        "dxil" | "spirv" => is_shared || used_layer == user_layer || used == "front/interface",
        "hlslc" => ["front", "middle", "dxil", "spirv"].contains(&used_layer),
        "dev" => true,
        // An editor asks about names and types, which only the front end has.
        _ if user == "tools/lsp" && ["front", "grammar"].contains(&used_layer) => true,
        _ => ["hlslc", "tools"].contains(&used_layer) || FINISHED.contains(&used),
    }
}

#[test]
fn no_crate_uses_one_that_its_layer_must_not_know() {
    let (shell, cargo) = (Shell::new().unwrap(), env!("CARGO"));
    let metadata = cmd!(shell, "{cargo} metadata --no-deps --offline --format-version 1").read().unwrap();
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let folder = |package: &Value| {
        let manifest = text(&package["manifest_path"]);
        let folder = Path::new(&manifest).parent().unwrap().strip_prefix(text(&metadata["workspace_root"])).unwrap();
        folder.strip_prefix("crates").unwrap_or(folder).to_string_lossy().replace('\\', "/")
    };
    let packages = metadata["packages"].as_array().unwrap();
    let folders: BTreeMap<_, _> = packages.iter().map(|package| (text(&package["name"]), folder(package))).collect();
    let mut uses = Vec::new();
    for package in packages {
        // Tests and build scripts are no part of a layer.
        let linked = package["dependencies"].as_array().unwrap().iter().filter(|used| used["kind"].is_null());
        uses.extend(linked.filter_map(|used| Some((folder(package), folders.get(&text(&used["name"]))?.clone()))));
    }
    assert!(uses.contains(&("front/sema".into(), "front/syntax".into())));
    uses.retain(|(user, used)| !may_use(user, used));
    assert!(uses.is_empty(), "these crates use what their layers must not know: {uses:?}");
}
