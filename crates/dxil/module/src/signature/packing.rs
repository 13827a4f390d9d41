//! Gives signature elements their registers, exactly as DXC does: stages compiled apart must agree on them.

use std::cmp::Reverse;

use hlslc_spec::semantic::{Interpretation, Packing, SignaturePoint};
use smallvec::SmallVec;

use super::grid::{Grid, Piece, REGISTER_COUNT, Role};
use crate::{Location, Module, Signature, SignatureElement, SignatureKind, SignaturePacking, Signatures};
use crate::{Version, stream_count};

/// Clip and cull distances together take at most this many registers.
const DISTANCE_ROWS: u32 = 2;
/// Arrays of tessellation factors take the last column, which leaves the most room for what follows.
const FACTOR_COLUMN: u8 = 3;
const SIGNATURE_NAMES: [&str; 3] = ["input", "output", "patch constant"];

/// A signature has more than its registers can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("failed to allocate all {} signature elements in available space", SIGNATURE_NAMES[*.kind as usize])]
#[non_exhaustive]
pub struct PackError {
    /// The signature.
    pub kind: SignatureKind,
}

impl Module {
    /// Packs the signatures of every entry point, as the module's options ask.
    pub fn pack_signatures(&mut self) -> Result<(), PackError> {
        let (model, options) = (self.profile().model, self.options);
        for entry in &mut self.entries {
            for kind in Signatures::KINDS {
                let Some(point) = SignaturePoint::of(entry.stage(), kind) else { continue };
                if !entry.signatures[kind].pack(point, model, options.packing.unwrap_or_default(), options.native_16bit)
                {
                    return Err(PackError { kind });
                }
            }
        }
        Ok(())
    }
}

/// A piece with the place that it has been given.
#[derive(Clone, Copy)]
struct Item {
    id: usize,
    piece: Piece,
    location: Option<Location>,
}

impl Piece {
    /// `None` for an element that takes no register.
    fn of(element: &SignatureElement, point: SignaturePoint, model: Version, native_16bit: bool) -> Option<Piece> {
        let role = match element.system_value.interpretation(point, model) {
            Interpretation::Arbitrary => Role::Arbitrary,
            Interpretation::SystemValue | Interpretation::Target => Role::System,
            Interpretation::Generated => Role::Generated,
            Interpretation::TessFactor => Role::Factor,
            Interpretation::ClipCull => Role::Distance,
            _ => return None,
        };
        let (rows, columns, interpolation) = (element.rows(), element.columns, element.interpolation);
        Some(Piece { role, rows, columns, interpolation, is_narrow: native_16bit && element.component.bits() == 16 })
    }
}

impl Signature {
    /// The first element that lies where packing could not have put it, given those before it.
    pub fn misplaced(&self, point: SignaturePoint, model: Version, native_16bit: bool) -> Option<&SignatureElement> {
        (0..stream_count(point.stage())).find_map(|stream| {
            let mut grid = Grid::new(REGISTER_COUNT);
            self.elements.iter().filter(|element| usize::from(element.stream) == stream).find(|element| {
                let placed = Piece::of(element, point, model, native_16bit).zip(element.location);
                placed.is_some_and(|(piece, at)| grid.fits(piece, at).then(|| grid.place(piece, at)).is_none())
            })
        })
    }

    /// Sets the location of every element, and returns whether all that need one got one.
    pub fn pack(
        &mut self,
        point: SignaturePoint,
        model: Version,
        strategy: SignaturePacking,
        native_16bit: bool,
    ) -> bool {
        let mut all_fit = true;
        for stream in 0..stream_count(point.stage()) {
            let mut items = SmallVec::<[Item; 16]>::new();
            let in_stream =
                self.elements.iter_mut().enumerate().filter(|(_, element)| usize::from(element.stream) == stream);
            for (id, element) in in_stream {
                element.location = None;
                let piece = Piece::of(element, point, model, native_16bit);
                items.extend(piece.map(|piece| Item { id, piece, location: None }));
            }
            match (point.packing(), strategy) {
                (Packing::None, _) => {}
                (Packing::InputAssembler, _) => pack_in_rows(&mut items),
                (Packing::Target, _) => items.iter_mut().for_each(|item| {
                    item.location = self.elements[item.id].indices.first().map(|&row| Location { row, column: 0 });
                }),
                (_, SignaturePacking::PrefixStable) => pack_prefix_stable(&mut items),
                (_, SignaturePacking::Optimized) => pack_optimized(&mut items),
            }
            for item in items {
                self.elements[item.id].location = item.location;
                all_fit &= item.location.is_some();
            }
        }
        all_fit
    }
}

fn pack_in_rows(items: &mut [Item]) {
    let mut row = 0u32;
    for item in items {
        let end = row.saturating_add(item.piece.rows);
        item.location = (end <= REGISTER_COUNT).then_some(Location { row, column: 0 });
        row = end;
    }
}

/// Places each element in turn, so that adding one at the end moves none.
fn pack_prefix_stable(items: &mut [Item]) {
    let mut grid = Grid::new(REGISTER_COUNT);
    let mut distances = ReservedRows { grid: Grid::new(DISTANCE_ROWS), rows: SmallVec::new() };
    for item in items {
        item.location = match item.piece.role {
            Role::Distance => distances.place(&mut grid, item.piece),
            _ => grid.place_first(item.piece, 0, first_column(item.piece)),
        };
    }
}

fn first_column(piece: Piece) -> u8 {
    if piece.role == Role::Factor && piece.rows > 1 { FACTOR_COLUMN } else { 0 }
}

/// Whole registers set aside for clip and cull distances, each when it is first needed.
struct ReservedRows {
    grid: Grid,
    /// The signature's register for each row of `grid` in use.
    rows: SmallVec<[u32; DISTANCE_ROWS as usize]>,
}

impl ReservedRows {
    fn place(&mut self, signature: &mut Grid, piece: Piece) -> Option<Location> {
        let local = self.grid.find(piece, 0, 0)?;
        let missing = (local.row + piece.rows).saturating_sub(self.rows.len() as u32);
        let whole = Piece { rows: missing, columns: 4, ..piece };
        match (missing, self.rows.first()) {
            (0, _) => {}
            // An array needs its registers next to each other.
            (_, Some(&first)) if piece.rows > 1 => {
                let next = Location { row: first + 1, column: 0 };
                signature.fits(whole, next).then(|| signature.place(whole, next))?;
                self.rows.push(next.row);
            }
            _ => {
                let first = signature.place_first(whole, 0, 0)?.row;
                self.rows.extend(first..first + missing);
            }
        }
        if piece.rows > 1 && self.rows[1] != self.rows[0] + 1 {
            return None;
        }
        self.grid.place(piece, local);
        Some(Location { row: *self.rows.get(local.row as usize)?, column: local.column })
    }
}

/// The order in which optimised packing places groups of elements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    WholeRegisters,
    FactorArrays,
    Arbitrary,
    System,
    Distances,
    Generated,
}

fn group(piece: Piece) -> Group {
    match piece.role {
        Role::Arbitrary | Role::System if piece.columns == 4 => Group::WholeRegisters,
        Role::Factor if piece.rows > 1 => Group::FactorArrays,
        Role::Arbitrary => Group::Arbitrary,
        Role::System | Role::Factor => Group::System,
        Role::Distance => Group::Distances,
        Role::Generated => Group::Generated,
    }
}

/// Places the most constrained elements first.
fn pack_optimized(items: &mut [Item]) {
    items.sort_by_key(|&Item { piece, .. }| {
        (group(piece), piece.interpolation, Reverse(piece.rows), Reverse(piece.columns))
    });
    let mut grid = Grid::new(REGISTER_COUNT);
    for run in items.chunk_by_mut(|a, b| group(a.piece) == group(b.piece)) {
        if group(run[0].piece) == Group::Distances {
            pack_distances(&mut grid, run);
        } else {
            run.iter_mut().for_each(|item| item.location = grid.place_first(item.piece, 0, first_column(item.piece)));
        }
    }
}

/// Arranges the distances in two registers of their own, then finds room for those among the other elements.
fn pack_distances(grid: &mut Grid, items: &mut [Item]) {
    let mut local = Grid::new(DISTANCE_ROWS);
    let rows: SmallVec<[_; 8]> =
        items.iter().map(|item| local.place_first(item.piece, 0, 0).map(|at| at.row)).collect();
    if rows.contains(&None) {
        return;
    }
    if items.iter().any(|item| item.piece.rows > 1) {
        return pack_adjacent(grid, items);
    }
    for row in 0..DISTANCE_ROWS {
        let mut members: SmallVec<[_; 4]> =
            items.iter_mut().zip(&rows).filter(|pair| *pair.1 == Some(row)).map(|pair| pair.0).collect();
        let Some(first) = members.first() else { continue };
        let together = Piece { columns: members.iter().map(|item| item.piece.columns).sum(), ..first.piece };
        let Some(mut location) = grid.place_first(together, 0, 0) else { return };
        for item in &mut members {
            item.location = Some(location);
            location.column += item.piece.columns;
        }
    }
}

/// Places all of `items` in the first pair of adjacent registers that has room.
fn pack_adjacent(grid: &mut Grid, items: &mut [Item]) {
    for row in 0..=REGISTER_COUNT - DISTANCE_ROWS {
        let mut trial = grid.clone();
        for item in items.iter_mut() {
            let within_pair = |location: &Location| location.row + item.piece.rows <= row + DISTANCE_ROWS;
            item.location = trial.place_first(item.piece, row, 0).filter(within_pair);
        }
        if items.iter().all(|item| item.location.is_some()) {
            *grid = trial;
            return;
        }
    }
}
