//! The archive of one platform. Its bytes depend only on the files in it and on `SOURCE_DATE_EPOCH`.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use xshell::cmd;

use super::native::Builder;
use super::platform::{Platform, System};
use super::{CHECKSUMS, VERSION, checksum_line};

/// Files and folders of the project, and where they go.
const COPIED: [(&str, &str); 5] = [
    ("CHANGELOG.md", "CHANGELOG.md"),
    ("crates/dxcompiler/include", "include"),
    ("integrations/bazel", "share/hlslc/bazel"),
    ("integrations/cmake", "lib/cmake/hlslc"),
    ("integrations/msbuild", "share/hlslc/msbuild"),
];

/// By their paths.
type Files = BTreeMap<String, Vec<u8>>;

pub fn build(builder: &Builder, program: &[u8]) -> Result<()> {
    let Builder { shell, platform, .. } = builder;
    let mut files = Files::from_iter(builder.libraries()?.into_iter().chain(builder.licences("hlslc-dxcompiler")?));
    files.insert(format!("bin/{}", platform.program()), program.to_vec());
    files.insert("lib/pkgconfig/hlslc.pc".to_owned(), pkg_config(*platform).into());
    for (from, to) in COPIED {
        for path in cmd!(shell, "git ls-files {from}").read()?.lines() {
            files.insert(path.replacen(from, to, 1), shell.read_binary_file(path)?);
        }
    }
    let sums: String = files.iter().map(|(path, bytes)| checksum_line(path, bytes)).collect();
    files.insert(CHECKSUMS.to_owned(), sums.into());
    // Unoptimised code is large, and so is the time that an unoptimised xtask takes to compress it.
    let level = if builder.is_quick { Compression::none() } else { Compression::default() };
    let bytes = match platform.is_windows() {
        true => zip(&platform.stem(), &files, level)?,
        false => tar_gz(&platform.stem(), &files, level, shell.var("SOURCE_DATE_EPOCH")?.parse()?)?,
    };
    Ok(shell.write_file(super::folder().join(platform.archive()), bytes)?)
}

fn pkg_config(platform: Platform) -> String {
    // For Microsoft's linker, `dxcompiler.lib` is the static library.
    let library = if platform.system == System::Msvc { "dxcompiler.dll" } else { "dxcompiler" };
    format!(
        "prefix=${{pcfiledir}}/../..\nlibdir=${{prefix}}/lib\nincludedir=${{prefix}}/include\n\
         hlslc=${{prefix}}/bin/{}\n\n\
         Name: hlslc\nDescription: An HLSL compiler for DXIL and SPIR-V\nVersion: {VERSION}\n\
         Cflags: -I${{includedir}}\nLibs: -L${{libdir}} -l{library}\nLibs.private: {}\n",
        platform.program(),
        platform.system_libraries()
    )
}

fn mode(path: &str) -> u32 {
    if path.starts_with("bin/") || path.ends_with(".so") || path.ends_with(".dylib") { 0o755 } else { 0o644 }
}

fn tar_gz(folder: &str, files: &Files, level: Compression, time: u64) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), level));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(mode(path));
        header.set_mtime(time);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{folder}/{path}"), bytes.as_slice())?;
    }
    Ok(archive.into_inner()?.finish()?)
}

fn zip(folder: &str, files: &Files, level: Compression) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(level.level().max(1).into()));
        archive.start_file(format!("{folder}/{path}"), options.unix_permissions(mode(path)))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
