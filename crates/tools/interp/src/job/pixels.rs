//! Runs a pixel shader over its targets, as for a triangle that covers them.

use hlslc_dxil::{ComponentType, DxilOp, EntryPoint, SignatureElement, SystemValue};
use hlslc_toml_reader::{Item, Table};

use super::bindings::{Bindings, convert};
use super::storage::Storage;
use super::{Result, Target};
use crate::{Call, Descriptor, Finding, Host, Machine, Place, Refusal, Scalar, Word};

const QUAD: u32 = 4;
/// The inputs that get [`Input::Uv`] unless the job says otherwise.
const UV_SEMANTICS: [&str; 2] = ["TEXCOORD0", "UV0"];

#[derive(Clone, Copy, Debug)]
enum Input {
    Position,
    /// From 0 at the top left corner to 1 at the bottom right.
    Uv,
    Constant([f64; 4]),
}

/// The pixels of the targets, in tiles of one wave: a row of quads.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub size: [u32; 2],
    pub wave_size: u32,
}

/// The host of a pixel shader.
pub(super) struct Canvas<'a> {
    pub bindings: Bindings<'a>,
    pub targets: Vec<(Target, Storage)>,
    /// What each target held at first, which a discarded pixel keeps.
    backgrounds: Vec<Vec<u8>>,
    entry: &'a EntryPoint,
    /// By element and row.
    inputs: Vec<Vec<Option<Input>>>,
    tiling: Tiling,
}

impl Tiling {
    pub fn pixel(self, tile: [u32; 3], thread: u32) -> [u32; 2] {
        [tile[0] * self.wave_size / 2 + thread / QUAD * 2 + thread % 2, tile[1] * 2 + thread / 2 % 2]
    }

    pub fn draw(self, machine: &mut Machine<'_>, entry: &EntryPoint) -> std::result::Result<(), Finding> {
        let ([width, height], tile_width) = (self.size, self.wave_size / 2);
        let mut tiles = (0..height.div_ceil(2)).flat_map(|y| (0..width.div_ceil(tile_width)).map(move |x| [x, y, 0]));
        tiles.try_for_each(|tile| {
            let threads = (width - tile[0] * tile_width).min(tile_width).div_ceil(2) * QUAD;
            let is_outside = |thread| matches!(self.pixel(tile, thread), [x, y] if x >= width || y >= height);
            machine.run_with_helpers(entry.function, tile, threads, &is_outside)
        })
    }
}

/// As in `TEXCOORD0`, whatever the letter case and whether or not a 0 is written.
fn full_semantic(name: &str) -> String {
    name.to_ascii_uppercase() + if name.ends_with(|last: char| last.is_ascii_digit()) { "" } else { "0" }
}

fn semantics(element: &SignatureElement) -> impl Iterator<Item = String> {
    element.indices.iter().map(|index| format!("{}{index}", element.name.to_ascii_uppercase()))
}

fn input(item: Item<'_>, element: &SignatureElement) -> Result<Input> {
    if item.string().is_ok() {
        return item.choice(&[("uv", Input::Uv), ("position", Input::Position)]);
    }
    let items = if item.elements().is_ok() { item.flattened()? } else { vec![item] };
    if items.len() != usize::from(element.columns) {
        return Err(item.error(format!(
            "has {} values, but the shader's input holds {}",
            items.len(),
            element.columns
        )));
    }
    let is_float = matches!(element.component.without_norm(), ComponentType::F16 | ComponentType::F32);
    let mut values = [0.0; 4];
    for (value, item) in values.iter_mut().zip(items) {
        *value = if is_float { item.float()? } else { item.integer(i64::from(i32::MIN)..=u32::MAX.into())? as f64 };
    }
    Ok(Input::Constant(values))
}

fn inputs(elements: &[SignatureElement], given: Option<Table<'_>>) -> Result<Vec<Vec<Option<Input>>>> {
    let given = given.map_or(Vec::new(), |table| table.in_order());
    let known = Vec::from_iter(elements.iter().flat_map(semantics));
    if let Some(item) = given.iter().find(|item| !known.contains(&full_semantic(item.key()))) {
        return Err(item.error(format!("is no input of the shader, which has [{}]", known.join(", "))));
    }
    let row = |element: &SignatureElement, semantic: String| {
        let default = match element.system_value {
            SystemValue::Position => Some(Input::Position),
            SystemValue::IsFrontFace => Some(Input::Constant([1.0; 4])),
            SystemValue::Arbitrary => UV_SEMANTICS.contains(&semantic.as_str()).then_some(Input::Uv),
            _ => Some(Input::Constant([0.0; 4])),
        };
        let item = given.iter().find(|item| full_semantic(item.key()) == semantic);
        item.map_or(Ok(default), |&item| input(item, element).map(Some))
    };
    elements.iter().map(|element| semantics(element).map(|semantic| row(element, semantic)).collect()).collect()
}

impl<'a> Canvas<'a> {
    pub fn new(
        bindings: Bindings<'a>,
        targets: Vec<(Target, Storage)>,
        given_inputs: Option<Table<'_>>,
        entry: &'a EntryPoint,
        tiling: Tiling,
    ) -> Result<Self> {
        let backgrounds = targets.iter().map(|(_, storage)| storage.bytes.clone()).collect();
        let inputs = inputs(&entry.signatures.input.elements, given_inputs)?;
        Ok(Canvas { bindings, targets, backgrounds, entry, inputs, tiling })
    }

    /// The first three arguments of `call` are an element, a row and a column.
    fn load(&self, call: &Call<'_>, pixel: [u32; 2]) -> std::result::Result<f64, Refusal> {
        let [element, row, column] = [0, 1, 2].map(|position| call.arguments[position].bits as usize);
        let input = self.inputs.get(element).and_then(|rows| rows.get(row));
        let input =
            input.ok_or_else(|| Refusal::OutOfRange(format!("an input has no row {row}")))?.ok_or_else(|| {
                let semantic = semantics(&self.entry.signatures.input.elements[element]).nth(row).unwrap_or_default();
                Refusal::Unavailable(format!("the job has no value for {semantic} under [inputs]"))
            })?;
        let ([x, y], [width, height]) = (pixel.map(|at| f64::from(at) + 0.5), self.tiling.size.map(f64::from));
        Ok(match input {
            Input::Position => [x, y, 0.0, 1.0],
            Input::Uv => [x / width, y / height, 0.0, 1.0],
            Input::Constant(values) => values,
        }[column % 4])
    }

    /// Depth, coverage and a colour without a target are dropped.
    fn store(&mut self, call: &Call<'_>, position: usize) -> std::result::Result<(), Refusal> {
        let [element, row, column] = [0, 1, 2].map(|position| call.arguments[position].bits as usize);
        let element = self.entry.signatures.output.elements.get(element);
        let index = element.filter(|it| it.system_value == SystemValue::Target).and_then(|it| it.indices.get(row));
        let Some((target, storage)) = index.and_then(|&index| self.targets.get_mut(index as usize)) else {
            return Ok(());
        };
        let (ty, stored) = (call.argument_types[3], storage.format.scalar());
        Storage::require_kind_of(ty, stored, target)?;
        if Some(column) < storage.channels {
            let bits = convert(call.arguments[3].bits, ty, stored, storage.format);
            storage.set(position * storage.texel_bytes() + column * stored.bytes(), stored, bits);
        }
        Ok(())
    }

    fn discard(&mut self, position: usize) {
        for ((_, storage), background) in self.targets.iter_mut().zip(&self.backgrounds) {
            let texel = position * storage.texel_bytes()..(position + 1) * storage.texel_bytes();
            storage.bytes[texel.clone()].copy_from_slice(&background[texel]);
        }
    }
}

impl Host for Canvas<'_> {
    fn read(&mut self, resource: &Descriptor, place: Place, ty: Scalar) -> std::result::Result<Word, Refusal> {
        self.bindings.read(resource, place, ty)
    }

    fn write(&mut self, to: &Descriptor, place: Place, ty: Scalar, value: Word) -> std::result::Result<(), Refusal> {
        self.bindings.write(to, place, ty, value)
    }

    fn call(&mut self, call: &Call<'_>, results: &mut [Word]) -> std::result::Result<(), Refusal> {
        let (pixel @ [x, y], [width, height]) = (self.tiling.pixel(call.group, call.thread), self.tiling.size);
        let position = (x < width && y < height).then_some(y as usize * width as usize + x as usize);
        match call.op {
            DxilOp::LoadInput | DxilOp::EvalCentroid | DxilOp::EvalSampleIndex => {
                results[0].bits = call.result_types[0].encode(self.load(call, pixel)?);
            }
            DxilOp::Coverage | DxilOp::InnerCoverage => results[0].bits = position.is_some().into(),
            DxilOp::SampleIndex | DxilOp::ViewID => {}
            DxilOp::StoreOutput => position.map_or(Ok(()), |position| self.store(call, position))?,
            DxilOp::Discard => position.into_iter().for_each(|position| self.discard(position)),
            _ => self.bindings.call(call, results)?,
        }
        Ok(())
    }
}
