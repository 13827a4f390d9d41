//! One file of host structs for all the DXIL jobs of a manifest.
//!
//! Each job leaves its reflection in the cache as one more output, so the file needs no compile of what is up to date,
//! and the containers may be stripped.

use std::fs;
use std::path::Path;

use hlslc::reflect::{HostStructs, Reflection};
use hlslc_driver::{Failure, Outputs};

use crate::cache::Layout;
use crate::cache::ledger::contents_of;
use crate::digest::Digest;
use crate::manifest::{Job, Target};

/// Where host structs go.
#[derive(Clone, Debug, Default)]
pub struct HostFiles {
    pub header: Option<String>,
    pub rust: Option<String>,
    pub prefix: Option<String>,
}

impl HostFiles {
    /// Takes from `others` what this leaves open.
    pub(crate) fn or(&self, others: &HostFiles) -> HostFiles {
        let [own, others] = [self, others].map(HostFiles::clone);
        HostFiles {
            header: own.header.or(others.header),
            rust: own.rust.or(others.rust),
            prefix: own.prefix.or(others.prefix),
        }
    }

    /// Where `job` must leave its reflection, if anywhere.
    pub(crate) fn reflection_of(&self, job: Job<'_>, layout: &Layout) -> Option<String> {
        let is_wanted = (self.header.is_some() || self.rust.is_some()) && job.shader.target == Target::Dxil;
        is_wanted.then(|| format!("{}/{}", layout.reflections.display(), Digest::of(job.output().as_bytes())))
    }

    /// Writes the files that differ, and returns the paths of all. None is one of `others`. Nothing is written while a
    /// job has never been built.
    pub(crate) fn write(&self, jobs: &[Job<'_>], layout: &Layout, others: &[String]) -> Result<Vec<String>, Failure> {
        let mut structs = HostStructs::with_prefix(self.prefix.as_deref().unwrap_or_default());
        for (job, path) in jobs.iter().filter_map(|&job| Some((job, self.reflection_of(job, layout)?))) {
            let Ok(bytes) = fs::read(path) else { return Ok(Vec::new()) };
            let output = job.output();
            let name = Path::new(&output).file_stem().unwrap_or_default().to_string_lossy();
            let group = &job.shader.name;
            // A root signature has none.
            if !bytes.is_empty() {
                let name = if name.starts_with(group) { name.into_owned() } else { format!("{group}_{name}") };
                structs.add(group, &name, &Reflection::of_container(&bytes)?)?;
            }
        }
        let mut outputs = Outputs::default();
        self.header.as_deref().inspect(|path| outputs.add(Some(path), structs.to_c_header().as_bytes()));
        self.rust.as_deref().inspect(|path| outputs.add(Some(path), structs.to_rust().as_bytes()));
        let paths = outputs.files.iter().map(|file| file.0.clone()).filter(|path| path != "-").collect();
        crate::workers::create_folders(&outputs)?;
        let mut outputs = outputs.approve(others)?;
        outputs.retain_files(|path, bytes| contents_of(path) != Some(Digest::of(bytes)));
        outputs.write().map(|()| paths)
    }
}
