//! The systems that a release is built for.

use std::env::consts;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Linux,
    MacOs,
    Msvc,
    MinGw,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Platform {
    pub triple: &'static str,
    pub system: System,
}

pub const MSVC: &str = "x86_64-pc-windows-msvc";

const ALL: [Platform; 6] = [
    Platform { triple: "x86_64-unknown-linux-gnu", system: System::Linux },
    Platform { triple: "aarch64-unknown-linux-gnu", system: System::Linux },
    Platform { triple: MSVC, system: System::Msvc },
    Platform { triple: crate::windows::TARGET, system: System::MinGw },
    Platform { triple: "aarch64-apple-darwin", system: System::MacOs },
    Platform { triple: "x86_64-apple-darwin", system: System::MacOs },
];

/// The oldest that the libraries for Linux run with.
pub const GLIBC: &str = "2.17";
/// The oldest that the builds for macOS run on.
pub const MACOS: &str = "11.0";

impl Platform {
    pub fn parser() -> impl TypedValueParser<Value = Platform> {
        let find = |triple: String| ALL.into_iter().find(|it| it.triple == triple).expect("clap has checked it");
        PossibleValuesParser::new(ALL.map(|it| it.triple)).map(find)
    }

    pub fn host() -> Result<Platform> {
        ALL.into_iter().find(|it| it.is_host()).context("no release is built on this kind of machine")
    }

    pub fn is_host(self) -> bool {
        let system = match self.system {
            System::Linux => "linux",
            System::MacOs => "macos",
            System::Msvc => "windows",
            System::MinGw => return false,
        };
        (self.processor(), system) == (consts::ARCH, consts::OS)
    }

    pub fn processor(self) -> &'static str {
        self.triple.split('-').next().unwrap_or_default()
    }

    pub fn is_windows(self) -> bool {
        matches!(self.system, System::Msvc | System::MinGw)
    }

    pub fn program(self) -> &'static str {
        if self.is_windows() { "hlslc.exe" } else { "hlslc" }
    }

    /// Their paths in an archive, which end in Cargo's names.
    pub fn libraries(self) -> &'static [&'static str] {
        match self.system {
            System::Linux => &["lib/libdxcompiler.so", "lib/libdxcompiler.a"],
            System::MacOs => &["lib/libdxcompiler.dylib", "lib/libdxcompiler.a"],
            System::Msvc => &["bin/dxcompiler.dll", "lib/dxcompiler.dll.lib", "lib/dxcompiler.lib"],
            System::MinGw => &["bin/dxcompiler.dll", "lib/libdxcompiler.dll.a", "lib/libdxcompiler.a"],
        }
    }

    /// What a program needs beside the static library.
    pub fn system_libraries(self) -> &'static str {
        match self.system {
            System::Linux => "-lm -lpthread -ldl -lrt -lutil",
            System::MacOs => "-liconv",
            System::Msvc | System::MinGw => "-lole32 -loleaut32 -lntdll -luserenv -lws2_32 -ldbghelp",
        }
    }

    /// The archive's name without its extension, and the folder in it.
    pub fn stem(self) -> String {
        format!("hlslc-{}-{}", super::VERSION, self.triple)
    }

    pub fn archive(self) -> String {
        self.stem() + if self.is_windows() { ".zip" } else { ".tar.gz" }
    }

    /// A pattern for its wheel, from the project's root.
    pub fn wheels(self) -> String {
        let tag = match (self.system, self.processor()) {
            (System::Linux, processor) => format!("*linux*_{processor}"),
            (System::MacOs, processor) => format!("macosx_*_{}", processor.replace("aarch64", "arm64")),
            _ => "win_amd64".to_owned(),
        };
        format!("target/dist/hlslc-*-{tag}.whl")
    }
}
