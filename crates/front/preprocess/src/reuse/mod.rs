//! Preprocesses a text once for many compilations.
//!
//! A file is cut into *stretches*. One ends before any directive that does more than test or change macros, such as
//! `#include` or `#pragma`, and also at the first directive of each block of some kilobytes, so that a macro which
//! differs spoils little. What a stretch does follows from its text, the conditionals open at its start and the macros
//! that it looks at. When all those are as they were once before, it is replayed. Directives between stretches are
//! always carried out, so files are sought and read just as they would be otherwise.

mod passage;
mod recording;
mod stretch;

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use hlslc_source::{Text, newest_within};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::passage::Passage;
pub(crate) use self::recording::Recording;
pub(crate) use self::stretch::MacroNames;
use self::stretch::Stretch;

/// How many outcomes of one stretch are kept.
const MOST_VARIANTS: usize = 32;
/// What a file takes besides its text and stretches.
const ENTRY_BYTES: usize = 256;

/// The texts that compilations have read, by their contents, and what preprocessing made of them.
pub struct Texts {
    /// By a hash of the text.
    entries: Mutex<FxHashMap<u64, Entry>>,
    limit: usize,
    /// No less than what the entries hold.
    bytes: AtomicUsize,
    /// Orders the uses of files, and numbers passages.
    counter: AtomicU64,
}

struct Entry {
    /// `None` for a main file that has come only once.
    text: Option<Arc<KnownText>>,
    last_use: u64,
}

pub(crate) struct KnownText {
    pub text: Arc<Text>,
    /// By the index at which they start.
    variants: RwLock<FxHashMap<usize, Variants>>,
    bytes: AtomicUsize,
}

/// What has come of the stretches that start at one place, oldest first.
#[derive(Default)]
struct Variants {
    stretches: Vec<Arc<Stretch>>,
    /// Stretches that differ in their macros often give the same tokens. Those that cannot be replayed give some too.
    passages: Vec<Arc<Passage>>,
}

impl Entry {
    fn bytes(&self) -> usize {
        ENTRY_BYTES + self.text.as_ref().map_or(0, |known| known.bytes.load(Relaxed))
    }
}

impl Texts {
    /// Keeps no more than `limit` bytes once a compilation is over.
    pub fn new(limit: usize) -> Texts {
        let (entries, bytes, counter) = Default::default();
        Texts { entries, limit, bytes, counter }
    }

    pub fn bytes(&self) -> usize {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner).values().map(Entry::bytes).sum()
    }

    /// What is known of `text`. Most main files come only once, so nothing is kept of one that `may_be_unique` until it comes again.
    pub(crate) fn find(&self, text: &Arc<Text>, may_be_unique: bool) -> Option<Arc<KnownText>> {
        // The tokens of such a text would push out everything else, and then go themselves.
        if text.len() > self.limit / size_of::<crate::Token>() {
            return None;
        }
        let (hash, last_use) = (FxBuildHasher.hash_one(text.as_bytes()), self.counter.fetch_add(1, Relaxed));
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let mut is_new = false;
        let entry = entries.entry(hash).or_insert_with(|| {
            is_new = true;
            self.bytes.fetch_add(ENTRY_BYTES, Relaxed);
            Entry { text: None, last_use }
        });
        entry.last_use = last_use;
        if is_new && may_be_unique {
            return None;
        }
        let known = entry.text.get_or_insert_with(|| {
            self.bytes.fetch_add(text.bytes(), Relaxed);
            Arc::new(KnownText { text: text.clone(), variants: RwLock::default(), bytes: text.bytes().into() })
        });
        let known = known.clone();
        drop(entries);
        (known.text == *text).then_some(known)
    }

    /// Forgets the texts that have gone unused for longest, if there are too many.
    pub(crate) fn trim(&self) {
        if self.bytes.load(Relaxed) <= self.limit {
            return;
        }
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        self.bytes.store(0, Relaxed);
        let uses = entries.values().map(|entry| (entry.last_use, entry.bytes()));
        let (oldest, bytes) = newest_within(uses, self.limit);
        entries.retain(|_, entry| entry.last_use >= oldest);
        self.bytes.fetch_add(bytes, Relaxed);
    }

    /// Adds to one of the lists of `known`.
    fn add<T>(&self, known: &KnownText, list: &mut Vec<Arc<T>>, item: Arc<T>, bytes: fn(&T) -> usize) {
        self.bytes.fetch_add(bytes(&item), Relaxed);
        known.bytes.fetch_add(bytes(&item), Relaxed);
        if list.len() == MOST_VARIANTS {
            known.bytes.fetch_sub(bytes(&list.remove(0)), Relaxed);
        }
        list.push(item);
    }

    /// The one shared copy of the passage that starts at `index`.
    fn share_passage(&self, known: &KnownText, index: usize, mut passage: Passage) -> Arc<Passage> {
        let mut variants = known.variants.write().unwrap_or_else(PoisonError::into_inner);
        let Variants { stretches, passages } = variants.entry(index).or_default();
        if let Some(same) = passages.iter().find(|other| other.has_tokens_of(&passage)) {
            return same.clone();
        }
        if passages.len() == MOST_VARIANTS {
            // They would keep the oldest alive, uncounted.
            let gone = stretches.extract_if(.., |stretch| stretch.gives(&passages[0]));
            known.bytes.fetch_sub(gone.map(|stretch| stretch.bytes()).sum(), Relaxed);
        }
        passage.id = self.counter.fetch_add(1, Relaxed);
        let passage = Arc::new(passage);
        self.add(known, passages, passage.clone(), Passage::bytes);
        passage
    }

    fn share_stretch(&self, known: &KnownText, index: usize, stretch: Stretch) {
        let mut variants = known.variants.write().unwrap_or_else(PoisonError::into_inner);
        self.add(known, &mut variants.entry(index).or_default().stretches, Arc::new(stretch), Stretch::bytes);
    }
}

impl KnownText {
    fn find_stretch(&self, index: usize, applies: impl Fn(&Stretch) -> bool) -> Option<Arc<Stretch>> {
        let variants = self.variants.read().unwrap_or_else(PoisonError::into_inner);
        variants.get(&index)?.stretches.iter().find(|stretch| applies(stretch)).cloned()
    }
}
