//! Decides which records of a trace still say something about the optimised code, and where.
//!
//! A debugger treats a note as an assignment that it runs. So a value that the optimiser has removed is noted as
//! unknown, lest an older one show, and an assignment that no longer has a place is made up for where paths meet.

use hlslc_llvm::{self as llvm, Body, History, Point, Value};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::places::{Places, put_in_order};
use super::{Fact, FunctionTrace, Record, Subject};

/// A record at its place in the finished code, with the values of that code.
#[derive(Clone, Copy)]
pub struct Note {
    pub point: Point,
    pub subject: Subject,
    pub fact: Fact,
}

impl Note {
    /// The leaf that gets a value, and that value.
    pub fn assignment(&self) -> Option<((Subject, u32), Option<Value>)> {
        match self.fact {
            Fact::Assigned { leaf, value } | Fact::Merged { leaf, value } => Some(((self.subject, leaf), value)),
            Fact::Stored { .. } => None,
        }
    }
}

/// The notes, block by block and in order within each. `column_of` tells which column a leaf belongs to, if it is a
/// number.
pub fn notes(
    module: &llvm::Module,
    body: &Body,
    trace: &FunctionTrace,
    history: &mut History<'_>,
    mut column_of: impl FnMut(Subject, u32) -> Option<u32>,
) -> Vec<Note> {
    let mut placer = Placer { module, places: Places::new(body, history), lost: FxHashSet::default() };
    let mut notes = Vec::with_capacity(trace.records.len());
    for record in &trace.records {
        notes.extend(placer.place(record));
        placer.forget_where_skipped(record, &mut notes);
    }
    let stored = |note: &Note| match note.fact {
        Fact::Stored { column, .. } => Some((note.subject, column)),
        _ => None,
    };
    let in_memory: FxHashSet<_> = notes.iter().filter_map(stored).collect();
    notes.retain(|note| {
        let Some((key @ (subject, leaf), value)) = note.assignment() else { return true };
        let is_implied = matches!(note.fact, Fact::Merged { .. }) && value.is_none() && !placer.lost.contains(&key);
        !is_implied && column_of(subject, leaf).is_some_and(|column| !in_memory.contains(&(subject, Some(column))))
    });
    drop_never_known(&mut notes);
    put_in_order(&mut notes, |note| &mut note.point, |note| Some(note.assignment()?.0));
    drop_redundant(&mut notes);
    notes
}

struct Placer<'a, 'h> {
    module: &'a llvm::Module,
    places: Places<'a, 'h>,
    /// The leaves with an assignment that no note stands for exactly.
    lost: FxHashSet<(Subject, u32)>,
}

impl Placer<'_, '_> {
    fn forget_where_skipped(&mut self, &Record { subject, block, moment, fact }: &Record, notes: &mut Vec<Note>) {
        let Fact::Assigned { leaf, .. } = fact else { return };
        for point in self.places.points_around(block, moment) {
            self.lost.insert((subject, leaf));
            notes.push(Note { point, subject, fact: Fact::Assigned { leaf, value: None } });
        }
    }

    fn place(&mut self, &Record { subject, block, moment, fact }: &Record) -> Option<Note> {
        let found = self.places.point(block, moment);
        if let (Fact::Assigned { leaf, .. } | Fact::Merged { leaf, .. }, None | Some((_, true))) = (fact, found) {
            self.lost.insert((subject, leaf));
        }
        let mut point = found?.0;
        let mut available = |value: Option<Value>| self.places.value(self.module, value?, &mut point);
        let fact = match fact {
            Fact::Assigned { leaf, value } => Fact::Assigned { leaf, value: available(value) },
            Fact::Merged { leaf, value } => Fact::Merged { leaf, value: available(value) },
            Fact::Stored { column, address } => Fact::Stored { column, address: available(Some(address))? },
        };
        Some(Note { point, subject, fact })
    }
}

/// A leaf that never has a value needs no notes, but a variable keeps one so that a debugger lists it.
fn drop_never_known(notes: &mut Vec<Note>) {
    let is_known = |note: &&Note| note.assignment().is_none_or(|(_, value)| value.is_some());
    let known: FxHashSet<_> = notes.iter().filter(is_known).filter_map(|note| Some(note.assignment()?.0)).collect();
    let mut listed: FxHashSet<_> = notes.iter().filter(is_known).map(|note| note.subject).collect();
    notes.retain(|note| note.assignment().is_none_or(|(key, _)| known.contains(&key)) || listed.insert(note.subject));
}

/// Drops the notes that repeat what their block has said, and those that another overrides before any instruction.
fn drop_redundant(notes: &mut Vec<Note>) {
    let mut overridden = FxHashSet::with_capacity_and_hasher(notes.len(), FxBuildHasher);
    notes.reverse();
    notes.retain(|note| note.assignment().is_none_or(|(key, _)| overridden.insert((key, note.point))));
    notes.reverse();
    let mut said = FxHashMap::with_capacity_and_hasher(notes.len(), FxBuildHasher);
    notes.retain(|note| {
        note.assignment().is_none_or(|(key, value)| said.insert((key, note.point.block), value) != Some(value))
    });
}
