//! What `cargo publish --workspace` needs, and does not check by itself.

// Git for Windows checks a link out as a text file.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use serde_json::Value;
use xshell::{Shell, cmd};

#[test]
fn each_published_crate_has_the_licences_and_exact_pins() {
    let (shell, cargo) = (Shell::new().unwrap(), env!("CARGO"));
    let metadata = cmd!(shell, "{cargo} metadata --no-deps --offline --format-version 1").read().unwrap();
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let root = Path::new(metadata["workspace_root"].as_str().unwrap());
    let published =
        Vec::from_iter(metadata["packages"].as_array().unwrap().iter().filter(|it| it["publish"].is_null()));
    assert!(published.iter().any(|package| package["name"] == "hlslc"));
    for package in published {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap());
        for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let link = manifest.with_file_name(name);
            let is_same = fs::read(&link).ok() == Some(fs::read(root.join(name)).unwrap());
            assert!(is_same, "{} must be a link to the project's {name}", link.display());
        }
        for used in package["dependencies"].as_array().unwrap().iter().filter(|used| used["path"].is_string()) {
            let is_left_out = used["kind"] == "dev" && used["req"] == "*";
            let pin = concat!("=", env!("CARGO_PKG_VERSION"));
            assert!(is_left_out || used["req"] == pin, "{} must need {} as {pin}", package["name"], used["name"]);
        }
    }
}
