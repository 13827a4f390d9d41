//! `IDxcPdbUtils` and `IDxcPdbUtils2`: the sources and arguments in a PDB, a container or a debug module.
//!
//! The two differ mostly in how they hand over a string, so those methods are written once, for any [`Text`].

use std::sync::Mutex;

use hlslc_container::{Container, PartKind, Provenance, unwrap_as};

use crate::com::platform::{self, WideChar};
use crate::com::{AnyBlob, Class, Com, Guid, Interface, Lent, Out, OutObject};
use crate::files::spelled;
use crate::status::{Failure, Fallible, NOT_IMPLEMENTED, Status};
use crate::{blob, version};

const DEFINE: &str = "D";
const ENTRY_POINT: &str = "E";
const PROFILE: &str = "T";
const DEFAULT_ENTRY_POINT: &str = "main";

// The lists of strings, by their positions in `Loaded`.
const SOURCE_NAMES: usize = 0;
const WORDS: usize = 1;
/// The words but for the entry point, the profile and the macros.
const FLAGS: usize = 2;
const DEFINES: usize = 3;

/// `BSTR`
type Counted = *mut WideChar;
/// `IDxcBlobWide*`
type WideBlob = Option<Com>;

/// A string as an interface hands it over. An empty one is null.
trait Text: Sized {
    const NULL: Self;

    fn new(text: &str) -> Fallible<Self>;
}

impl Text for Counted {
    const NULL: Self = std::ptr::null_mut();

    fn new(text: &str) -> Fallible<Self> {
        let string = platform::counted_string(widestring::WideString::from_str(text).as_slice());
        Some(string).filter(|string| !string.is_null()).ok_or(Failure::OUT_OF_MEMORY)
    }
}

impl Text for WideBlob {
    const NULL: Self = None;

    fn new(text: &str) -> Fallible<Self> {
        Ok(Some(blob::wide(text)))
    }
}

/// Leaves null in `out` if `text` is a failure.
fn give<T: Text>(out: &Out<T>, text: Fallible<String>) -> Status {
    out.set(T::NULL)?;
    let text = text?;
    if text.is_empty() { Ok(()) } else { out.set(T::new(&text)?) }
}

/// What has been loaded, with the views of its arguments that the interfaces offer.
#[derive(Default)]
struct Loaded {
    provenance: Provenance,
    lists: [Vec<String>; 4],
}

impl Loaded {
    fn new(bytes: &[u8]) -> Fallible<Loaded> {
        let bytes = unwrap_as(bytes, PartKind::DEBUG_PROGRAM)?;
        let provenance = Container::parse(&bytes).or(Err(Failure::INVALID_ARGUMENT))?.provenance()?;
        let mut lists: [Vec<_>; _] = Default::default();
        lists[SOURCE_NAMES].extend(provenance.sources.files.iter().map(|file| spelled(&file.0)));
        for (name, value) in &provenance.sources.arguments {
            let flag = (!name.is_empty()).then(|| format!("-{name}"));
            let words = flag.into_iter().chain((!value.is_empty()).then(|| value.clone()));
            match name.as_str() {
                DEFINE => lists[DEFINES].push(value.clone()),
                ENTRY_POINT | PROFILE => {}
                _ => lists[FLAGS].extend(words.clone()),
            }
            lists[WORDS].extend(words);
        }
        Ok(Loaded { provenance, lists })
    }

    fn files(&self) -> &[(String, String)] {
        &self.provenance.sources.files
    }

    fn pairs(&self) -> &[(String, String)] {
        &self.provenance.sources.arguments
    }

    fn value_of(&self, flag: &str) -> Option<&str> {
        self.pairs().iter().rfind(|pair| pair.0 == flag).map(|pair| pair.1.as_str())
    }

    fn entry_point(&self) -> &str {
        let has_default = self.value_of(PROFILE).is_some_and(|profile| !profile.starts_with("lib"));
        self.value_of(ENTRY_POINT).unwrap_or(if has_default { DEFAULT_ENTRY_POINT } else { "" })
    }
}

fn nth<T>(list: &[T], index: u32) -> Fallible<&T> {
    list.get(index as usize).ok_or(Failure::INVALID_ARGUMENT)
}

#[derive(Default)]
pub struct PdbUtils(Mutex<Loaded>);

impl Class for PdbUtils {
    const INTERFACES: &[Interface<Self>] = &[
        interface!(
            [Guid::parse("4315d938-f369-4f93-95a2-252017cc3807")],
            [
                Self::load,
                Self::count::<SOURCE_NAMES>,
                Self::source,
                Self::item::<SOURCE_NAMES, WideBlob>,
                Self::zero,
                Self::library_pdb,
                Self::count::<FLAGS>,
                Self::item::<FLAGS, WideBlob>,
                Self::count::<WORDS>,
                Self::item::<WORDS, WideBlob>,
                Self::pair_count,
                Self::pair::<WideBlob>,
                Self::count::<DEFINES>,
                Self::item::<DEFINES, WideBlob>,
                Self::profile::<WideBlob>,
                Self::entry_point::<WideBlob>,
                Self::main_file::<WideBlob>,
                Self::hash,
                Self::name::<WideBlob>,
                Self::compiler_version,
                Self::zero,
                Self::no_blob,
                Self::no_blob,
                Self::is_full,
                Self::is_reference,
            ],
        ),
        interface!(
            [Guid::parse("e6c9647e-9d6a-4c3b-b94c-524b5a6c343d")],
            [
                Self::load,
                Self::count::<SOURCE_NAMES>,
                Self::source,
                Self::item::<SOURCE_NAMES, Counted>,
                Self::count::<FLAGS>,
                Self::item::<FLAGS, Counted>,
                Self::count::<WORDS>,
                Self::item::<WORDS, Counted>,
                Self::pair_count,
                Self::pair::<Counted>,
                Self::count::<DEFINES>,
                Self::item::<DEFINES, Counted>,
                Self::profile::<Counted>,
                Self::entry_point::<Counted>,
                Self::main_file::<Counted>,
                Self::hash,
                Self::name::<Counted>,
                Self::is_full,
                Self::recompiled,
                Self::compiler_version,
                |_: &Self, _: *const ()| NOT_IMPLEMENTED, // SetCompiler
                Self::recompiled,
                |_: &Self, _: *const (), _: u32| NOT_IMPLEMENTED, // OverrideArgs
                |_: &Self, _: *const ()| NOT_IMPLEMENTED,         // OverrideRootSignature
            ],
        ),
    ];
}

impl PdbUtils {
    /// A failure unloads.
    fn load(&self, file: Lent<AnyBlob>) -> Status {
        let mut loaded = self.0.lock()?;
        *loaded = Loaded::default();
        *loaded = Loaded::new(file.pointer()?.bytes())?;
        Ok(())
    }

    fn count<const LIST: usize>(&self, out: Out<u32>) -> Status {
        out.set(self.0.lock()?.lists[LIST].len() as u32)
    }

    fn source(&self, index: u32, out: OutObject) -> Status {
        out.give(|| Ok(blob::utf8(&nth(self.0.lock()?.files(), index)?.1)))
    }

    fn item<const LIST: usize, T: Text>(&self, index: u32, out: Out<T>) -> Status {
        give(&out, nth(&self.0.lock()?.lists[LIST], index).cloned())
    }

    fn pair_count(&self, out: Out<u32>) -> Status {
        out.set(self.0.lock()?.pairs().len() as u32)
    }

    fn pair<T: Text>(&self, index: u32, name: Out<T>, value: Out<T>) -> Status {
        value.set(T::NULL)?;
        let pair = nth(self.0.lock()?.pairs(), index).cloned();
        give(&name, pair.clone().map(|pair| pair.0))?;
        give(&value, pair.map(|pair| pair.1))
    }

    fn profile<T: Text>(&self, out: Out<T>) -> Status {
        give(&out, Ok(self.0.lock()?.value_of(PROFILE).unwrap_or_default().to_owned()))
    }

    fn entry_point<T: Text>(&self, out: Out<T>) -> Status {
        give(&out, Ok(self.0.lock()?.entry_point().to_owned()))
    }

    fn main_file<T: Text>(&self, out: Out<T>) -> Status {
        give(&out, Ok(self.0.lock()?.lists[SOURCE_NAMES].first().cloned().unwrap_or_default()))
    }

    fn name<T: Text>(&self, out: Out<T>) -> Status {
        give(&out, Ok(self.0.lock()?.provenance.pdb_name.clone().unwrap_or_default()))
    }

    fn hash(&self, out: OutObject) -> Status {
        out.set(None)?;
        out.set(self.0.lock()?.provenance.hash.as_deref().map(blob::binary))
    }

    fn compiler_version(&self, out: OutObject) -> Status {
        out.give(|| {
            Ok(Com::new(version::Recorded(self.0.lock()?.provenance.compiler.clone().ok_or(Failure::GENERAL)?)))
        })
    }

    fn is_full(&self) -> i32 {
        self.0.lock().is_ok_and(|loaded| loaded.provenance.has_debug_module).into()
    }

    /// Whether the file at most names a PDB.
    fn is_reference(&self) -> i32 {
        self.0.lock().is_ok_and(|loaded| loaded.files().is_empty() && loaded.pairs().is_empty()).into()
    }

    /// The count of linked libraries, and the number of the toolchain. Only other toolchains record either.
    fn zero(&self, out: Out<u32>) -> Status {
        out.set(0)
    }

    /// The data of such a toolchain, and the container that it keeps.
    fn no_blob(&self, out: OutObject) -> Status {
        out.set(None)
    }

    fn library_pdb(&self, _index: u32, out: OutObject, name: OutObject) -> Status {
        name.set_if_wanted(None);
        out.give(|| Err(Failure::INVALID_ARGUMENT))
    }

    /// DXC no longer compiles from a PDB, and refuses the methods that prepare for this in the same way.
    fn recompiled(&self, out: OutObject) -> Status {
        out.give(|| Err(Failure::NOT_IMPLEMENTED))
    }
}
