//! One file of host structs for all the jobs of a manifest.
//!
//! Each job leaves its reflection in the cache as one more output, so the file needs no compile of what is up to date,
//! and the containers may be stripped.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use hlslc::reflect::{HostStructs, Reflection};
use hlslc_driver::{Failure, Outputs};

use crate::batch::Plan;
use crate::cache::ledger::contents_of;
use crate::digest::Digest;
use crate::manifest::Job;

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

    pub(crate) fn are_wanted(&self) -> bool {
        self.header.is_some() || self.rust.is_some()
    }
}

impl Plan {
    /// Where `job` must leave its reflection, if anywhere.
    pub fn reflection_of(&self, job: Job<'_>) -> Option<String> {
        let is_wanted = self.host_files.are_wanted() && job.shader.target == self.host_target;
        is_wanted.then(|| format!("{}/{}", self.layout.reflections.display(), Digest::of(job.output().as_bytes())))
    }

    /// Writes the files that differ, and returns the paths of all. None is one of `others`. Nothing is written while a
    /// job has never been built.
    pub fn write_host_structs(&self, others: &[String]) -> Result<Option<Vec<String>>, Failure> {
        let HostFiles { header, rust, prefix } = &self.host_files;
        let mut structs = HostStructs::with_prefix(prefix.as_deref().unwrap_or_default());
        // Sources of one name are told apart by their folders.
        let mut folders = HashMap::<_, HashSet<_>>::new();
        self.manifest.shaders.iter().for_each(|it| _ = folders.entry(&it.name).or_default().insert(&it.folder));
        for (job, path) in self.manifest.jobs().filter_map(|job| Some((job, self.reflection_of(job)?))) {
            let Ok(bytes) = fs::read(path) else { return Ok(None) };
            let output = job.output();
            let name = Path::new(&output).file_stem().unwrap_or_default().to_string_lossy();
            let with_folder = format!("{} {}", job.shader.folder, job.shader.name);
            let group = if folders[&job.shader.name].len() > 1 { &with_folder } else { &job.shader.name };
            // A root signature has none.
            if !bytes.is_empty() {
                let name = if name.starts_with(group) { name.into_owned() } else { format!("{group}_{name}") };
                structs.add(group, &name, &Reflection::of_container(&bytes)?)?;
            }
        }
        let mut outputs = Outputs::default();
        header.as_deref().inspect(|path| outputs.add(Some(path), structs.to_c_header().as_bytes()));
        rust.as_deref().inspect(|path| outputs.add(Some(path), structs.to_rust().as_bytes()));
        let paths = outputs.files.iter().map(|file| file.0.clone()).filter(|path| path != "-").collect();
        crate::workers::create_folders(&outputs)?;
        let mut outputs = outputs.approve(others)?;
        outputs.retain_files(|path, bytes| contents_of(path) != Some(Digest::of(bytes)));
        outputs.write().map(|()| Some(paths))
    }
}
