//! The licences of hlslc, and of the code of others that is compiled into it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::platform::GLIBC;
use super::{name_of, tools};

/// Crates of ours that have tables made from a crate that is not linked, and that crate.
const DERIVED: [(&str, &str); 2] = [("hlslc-tree-sitter", "tree-sitter-hlsl"), ("hlslc-spirv-module", "rspirv")];
const LICENCE_NAMES: [&str; 6] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE", "UNLICENSE"];
const RULE: &str = "================================================================================";

const PREFACE: &str = "\
hlslc contains the Rust standard library (Copyright The Rust Project Contributors; MIT OR Apache-2.0), and the crates
below. LICENSE-MIT and LICENSE-APACHE have the terms of those two licences.
";

pub const FOR_MINGW: &str = "\
It is linked with the start-up code of mingw-w64 (Zope Public License 2.1, and in part in the public domain), and with
GCC's runtime library under the GCC Runtime Library Exception.
";

pub fn for_static_glibc(shell: &Shell) -> Result<String> {
    let licence = shell.read_file(tools::sysroot().join(format!("usr/share/doc/glibc-{GLIBC}/COPYING.LIB")))?;
    let version = cmd!(shell, "ldd --version").read()?;
    Ok(format!(
        "The program is linked statically with the GNU C Library, Copyright Free Software Foundation, Inc., under the\n\
         licence below. To link it with another version, build it from hlslc's source.\n\n{}\n\n{licence}",
        version.lines().next().unwrap_or_default().trim_start_matches("ldd ")
    ))
}

/// Each with its name. `runtime` is the notice for what the linker adds to `packages`.
pub fn files(shell: &Shell, triple: &str, packages: &[&str], runtime: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let mut text = format!("{PREFACE}\n");
    let mut users = BTreeMap::<String, BTreeSet<String>>::new();
    for package in linked_crates(shell, triple, packages)? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} {}", field("name"), field("version"));
        let authors = Vec::from_iter(package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str));
        let by = if authors.is_empty() { String::new() } else { format!(", by {}", authors.join(", ")) };
        writeln!(text, "{title} ({}){by}", field("license"))?;
        let mut licences = licences_in(Path::new(field("manifest_path")).parent().context("a crate has no folder")?)?;
        if licences.is_empty() {
            licences.push(standard_licence(shell, field("license"), &authors).context(title.clone())?);
        }
        for licence in licences {
            users.entry(licence).or_default().insert(title.clone());
        }
    }
    let mut licences = Vec::from_iter(users.iter().map(|(licence, users)| (Vec::from_iter(users.clone()), licence)));
    licences.sort();
    for (users, licence) in licences {
        write!(text, "\n{RULE}\n{}\n{RULE}\n\n{licence}\n", users.join("\n"))?;
    }
    if !runtime.is_empty() {
        write!(text, "\n{RULE}\n\n{runtime}")?;
    }
    let own = |name: &str| Ok((name.to_owned(), shell.read_binary_file(crate::root().join(name))?));
    [own("LICENSE-APACHE"), own("LICENSE-MIT"), Ok(("THIRD-PARTY-NOTICES.txt".to_owned(), text.into()))]
        .into_iter()
        .collect()
}

/// For a crate that has no file of its own.
fn standard_licence(shell: &Shell, name: &str, authors: &[&str]) -> Result<String> {
    let terms = match name.split(" OR ").find(|choice| ["Apache-2.0", "MIT"].contains(choice)) {
        Some("Apache-2.0") => "Licensed under the Apache License, Version 2.0, which is in LICENSE-APACHE.".to_owned(),
        Some(_) => {
            let ours = shell.read_file(crate::root().join("LICENSE-MIT"))?;
            ours[ours.find("Permission is").context("LICENSE-MIT has no terms")?..].trim_end().to_owned()
        }
        None => bail!("the crate has no licence file, and the terms of {name} are not known"),
    };
    Ok(if authors.is_empty() { terms } else { format!("Copyright (c) {}\n\n{terms}", authors.join(", ")) })
}

/// Cargo's metadata of each that is not ours.
fn linked_crates(shell: &Shell, triple: &str, packages: &[&str]) -> Result<Vec<Value>> {
    let packages = packages.iter().map(|name| format!("--package={name}"));
    let tree =
        cmd!(shell, "cargo tree --locked --target {triple} {packages...} --edges normal,no-proc-macro --prefix none");
    // With the build's setting, it would list the crates of the whole workspace.
    let tree = tree.env_remove("CARGO_RESOLVER_FEATURE_UNIFICATION").read()?;
    let linked = BTreeSet::from_iter(tree.lines().filter_map(|line| {
        let (name, rest) = line.split_once(" v")?;
        Some((name, rest.split(' ').next()?))
    }));
    let derived = DERIVED.iter().filter(|pair| linked.iter().any(|it| it.0 == pair.0)).map(|pair| pair.1);
    let derived = Vec::from_iter(derived);
    let metadata: Value = serde_json::from_str(&cmd!(shell, "cargo metadata --locked --format-version 1").read()?)?;
    let is_linked = |package: &&Value| {
        let [name, version] = ["name", "version"].map(|field| package[field].as_str().unwrap_or_default());
        !package["source"].is_null() && (linked.contains(&(name, version)) || derived.contains(&name))
    };
    Ok(metadata["packages"].as_array().into_iter().flatten().filter(is_linked).cloned().collect())
}

fn licences_in(folder: &Path) -> Result<Vec<String>> {
    let mut licences = Vec::new();
    for path in glob::glob(&format!("{}/**/*", glob::Pattern::escape(&folder.to_string_lossy())))? {
        let path = path?;
        let name = name_of(&path).to_uppercase();
        if path.is_file() && !name.ends_with(".RS") && LICENCE_NAMES.iter().any(|start| name.starts_with(start)) {
            licences.push(String::from_utf8_lossy(&std::fs::read(path)?).replace("\r\n", "\n").trim_end().to_owned());
        }
    }
    Ok(licences)
}
