//! The loop of `--watch`. Notifications only say when to look: contents decide whether to build.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs};

use hlslc_driver::Failure;
use notify::{Event, RecursiveMode, Watcher};

use crate::snapshot::{Scan, Snapshot};
use crate::{Batch, Report};

/// A save or a change of branch is several events, and a build starts once they pause.
const QUIET: Duration = Duration::from_millis(40);
/// Network drives and the folders that virtual machines share send no notifications.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

impl Batch {
    /// Builds, and again whenever an input changes or an output is deleted, until `show` fails.
    ///
    /// `folder` is the absolute path of the manifest's folder, which is entered anew if it is replaced.
    pub fn watch(
        &self,
        folder: &Path,
        mut show: impl FnMut(Result<Report, Failure>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        loop {
            let mut snapshot = Snapshot::default();
            let built = self.build_from(&mut snapshot);
            let outputs = built.as_ref().map_or(Vec::new(), |report| report.outputs.clone());
            show(built)?;
            let paths = Vec::from_iter(snapshot.paths().iter().chain(&outputs).map(|path| folder.join(path)));
            let is_outdated = |scan| {
                env::set_current_dir(folder).is_ok()
                    && (snapshot.is_outdated(scan) || outputs.iter().any(|path| !Path::new(path).exists()))
            };
            wait_until(&paths, is_outdated).map_err(|error| format!("cannot watch for changes: {error}"))?;
        }
    }
}

fn wait_until(paths: &[PathBuf], is_outdated: impl Fn(Scan) -> bool) -> notify::Result<()> {
    let mut scan = Scan::Stamps;
    loop {
        // Watches end with their folder, and a new one needs its own, so they are made again after every event.
        let (sender, events) = mpsc::channel();
        let _watcher = watcher(paths, sender)?;
        loop {
            if is_outdated(std::mem::replace(&mut scan, Scan::Stamps)) {
                return Ok(());
            }
            if events.recv_timeout(LONGEST_WAIT).is_ok() {
                break;
            }
        }
        while events.recv_timeout(QUIET).is_ok() {}
        scan = Scan::Contents;
    }
}

/// Reports each change to `paths`, to a folder on the way to one, or to the names in one that is a folder.
fn watcher(paths: &[PathBuf], sender: mpsc::Sender<()>) -> notify::Result<impl Watcher> {
    let routes: BTreeSet<_> = paths.iter().flat_map(|path| path.ancestors()).collect();
    let folders: BTreeSet<_> =
        routes.iter().filter(|path| path.is_dir()).filter_map(|it| fs::canonicalize(it).ok()).collect();
    let entry = |path: &Path| Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    let mut concerned: HashSet<_> = routes.iter().filter_map(|path| entry(path)).collect();
    let listed: HashSet<_> = paths.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
    concerned.extend(listed.iter().cloned());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let matters = |path: &PathBuf| concerned.contains(path) || path.parent().is_some_and(|it| listed.contains(it));
        if event.is_ok_and(|event| event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(matters)) {
            let _ = sender.send(());
        }
    })?;
    // One that has just gone, or may not be read, is left to the scans.
    folders.iter().for_each(|folder| drop(watcher.watch(folder, RecursiveMode::NonRecursive)));
    Ok(watcher)
}
