//! Parsed and checked beginnings of sources, by their tokens.
//!
//! The passages that sources start with form a tree for each dialect. Some nodes have a *checkpoint*: the outcome of
//! parsing and checking all that leads there, and nothing else. A compilation goes on from the last one on its way,
//! and adds one where it leaves the paths of earlier compilations.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hlslc_preprocess::TokenKind;
use hlslc_source::{Interner, newest_within};
use hlslc_spec::Orientation;
use rustc_hash::FxHashMap;

use crate::front::{Beginning, Dialect, Source};

/// A checkpoint costs about as much as parsing and checking this many tokens.
const LEAST_TOKENS: usize = 500;
/// On a path that is new, nothing tells where others will leave it, so checkpoints are spread along it.
const LEAST_TOKENS_IF_NEW: usize = 12_000;
const NODE_BYTES: usize = 4 * size_of::<(Edge, Node)>();
/// Far more than a root takes, which keeps their list short.
const ROOT_BYTES: usize = 64 << 10;

pub(crate) struct Checkpoints {
    trees: Mutex<Trees>,
    limit: usize,
    reused_tokens: AtomicU64,
}

#[derive(Default)]
struct Trees {
    roots: Vec<(Dialect, Node)>,
    nodes: FxHashMap<Edge, Node>,
    bytes: usize,
    /// Numbers nodes, and orders their uses.
    counter: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Edge {
    parent: u64,
    passage: u64,
    /// The offset of the passage's file.
    base: u32,
    /// Each pragma in or just before the passage, with the index of the next token.
    pack_matrix: Vec<(usize, Orientation)>,
}

/// A node is used whenever any below it is, so those go first, and with them all that shares its checkpoint's memory.
struct Node {
    id: u64,
    last_use: u64,
    bytes: usize,
    checkpoint: Option<Arc<Beginning>>,
    /// What leads here has an error, or ends inside a declaration.
    is_unfit: bool,
}

/// A node on the path of one source, at which a declaration seems to end.
struct Stop {
    edge: Edge,
    /// How many lead there.
    passages: usize,
    tokens: usize,
    is_new: bool,
}

/// A checkpoint, with the number of passages and tokens that it holds.
#[derive(Default)]
struct Reached {
    checkpoint: Option<Arc<Beginning>>,
    passages: usize,
    tokens: usize,
}

impl Checkpoints {
    pub fn new(limit: usize) -> Self {
        Checkpoints { trees: Mutex::default(), limit, reused_tokens: AtomicU64::new(0) }
    }

    pub fn bytes(&self) -> usize {
        self.trees().bytes
    }

    pub fn reused_tokens(&self) -> u64 {
        self.reused_tokens.load(Relaxed)
    }

    fn trees(&self) -> MutexGuard<'_, Trees> {
        self.trees.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The longest beginning of `source` that is known or worth keeping, and how many passages it holds.
    // Its frame is large, and a compilation without a session would touch every page of it.
    #[inline(never)]
    pub fn resume(&self, source: Source<'_>, dialect: &Dialect) -> Option<(Beginning, usize)> {
        if source.tokens.leading().iter().map(|placed| placed.passage.token_count()).sum::<usize>() < LEAST_TOKENS {
            return None;
        }
        let (mut reached, stops) = self.trees().follow(source, dialect);
        self.reused_tokens.fetch_add(reached.tokens as u64, Relaxed);
        let fork = stops.iter().rposition(|stop| !stop.is_new);
        for (index, Stop { edge, passages, tokens, is_new }) in stops.into_iter().enumerate() {
            let least = if Some(index) == fork { LEAST_TOKENS } else { LEAST_TOKENS_IF_NEW };
            if tokens - reached.tokens < least || !(is_new || Some(index) == fork) {
                continue;
            }
            let earlier = reached.checkpoint.as_deref().cloned();
            let earlier = earlier.unwrap_or_else(|| Beginning::empty(Interner::default(), dialect));
            let frozen = earlier.extended(source, reached.passages..passages, reached.tokens, dialect);
            let Some(checkpoint) = self.trees().keep(&edge, frozen) else { break };
            reached = Reached { checkpoint: Some(checkpoint), passages, tokens };
        }
        // They are dropped once the lock is free.
        let _forgotten = self.trees().trim(self.limit);
        Some((Arc::unwrap_or_clone(reached.checkpoint?), reached.passages))
    }
}

impl Node {
    fn new(counter: &mut u64, bytes: usize) -> Node {
        *counter += 1;
        Node { id: *counter, last_use: 0, bytes, checkpoint: None, is_unfit: false }
    }
}

impl Trees {
    /// Adds the path of `source`. Gives the last checkpoint on it, and the stops after that.
    fn follow(&mut self, source: Source<'_>, dialect: &Dialect) -> (Reached, Vec<Stop>) {
        let Trees { roots, nodes, bytes, counter } = self;
        *counter += 1;
        let now = *counter;
        let root = roots.iter().position(|root| root.0 == *dialect).unwrap_or_else(|| {
            *bytes += ROOT_BYTES;
            roots.push((dialect.clone(), Node::new(counter, ROOT_BYTES)));
            roots.len() - 1
        });
        roots[root].1.last_use = now;
        let (mut reached, mut stops, mut pragmas) = (Reached::default(), Vec::new(), source.pack_matrix);
        let (mut parent, mut tokens, mut open_braces) = (roots[root].1.id, 0, 0);
        for (passages, placed) in (1..).zip(source.tokens.leading()) {
            tokens += placed.passage.token_count();
            open_braces += placed.passage.opened_braces;
            let pack_matrix;
            (pack_matrix, pragmas) = pragmas.split_at(pragmas.partition_point(|pragma| pragma.0 < tokens));
            let edge =
                Edge { parent, passage: placed.passage.id, base: placed.base, pack_matrix: pack_matrix.to_vec() };
            let node = nodes.entry(edge.clone()).or_insert_with(|| {
                *bytes += NODE_BYTES;
                Node::new(counter, NODE_BYTES)
            });
            (parent, node.last_use) = (node.id, now);
            let ends_declaration = matches!(placed.passage.last_kind(), TokenKind::Semicolon | TokenKind::CloseBrace);
            if node.checkpoint.is_some() {
                reached = Reached { checkpoint: node.checkpoint.clone(), passages, tokens };
                stops.clear();
            } else if ends_declaration && open_braces == 0 && !node.is_unfit {
                stops.push(Stop { edge, passages, tokens, is_new: node.id > now });
            }
        }
        (reached, stops)
    }

    /// Gives the checkpoint to go on from, which is another thread's if that came first.
    fn keep(&mut self, edge: &Edge, frozen: Option<(usize, Arc<Beginning>)>) -> Option<Arc<Beginning>> {
        let Some(node) = self.nodes.get_mut(edge) else { return frozen.map(|frozen| frozen.1) };
        node.is_unfit = frozen.is_none();
        let (bytes, checkpoint) = frozen?;
        if node.checkpoint.is_none() {
            node.checkpoint = Some(checkpoint);
            node.bytes += bytes;
            self.bytes += bytes;
        }
        node.checkpoint.clone()
    }

    /// Takes out the nodes that have gone unused for longest, if there are too many.
    fn trim(&mut self, limit: usize) -> Vec<(Edge, Node)> {
        if self.bytes <= limit {
            return Vec::new();
        }
        let all = self.nodes.values().chain(self.roots.iter().map(|root| &root.1));
        let oldest;
        (oldest, self.bytes) = newest_within(all.map(|node| (node.last_use, node.bytes)), limit);
        self.roots.retain(|root| root.1.last_use >= oldest);
        self.nodes.extract_if(|_, node| node.last_use < oldest).collect()
    }
}
