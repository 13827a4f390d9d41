//! Gives locations to the inputs, or to the outputs, of one entry point.

use hlslc_source::{Code, Diagnostic, Diagnostics};
use hlslc_spec::semantic::SignaturePoint as Point;
use hlslc_spirv_module::{Id, Module};
use smallvec::SmallVec;
use spirv::Decoration;

use super::flatten::Item;

const ROW_COMPONENTS: u32 = 4;

/// The variables of one field that needs a location.
pub(super) struct Request<'a> {
    pub item: &'a Item<'a>,
    pub semantic: String,
    /// One, or one for each row if it is packed.
    pub variables: SmallVec<[Id; 4]>,
    pub rows: u32,
    /// How many 32-bit components a row takes.
    pub width: u32,
    pub is_target: bool,
    pub is_packed: bool,
}

impl Request<'_> {
    fn location_count(&self) -> u32 {
        self.rows * self.width.div_ceil(ROW_COMPONENTS)
    }

    fn is_patch_constant(&self) -> bool {
        matches!(self.item.point, Point::PatchConstantOut | Point::DomainIn)
    }
}

pub(super) fn assign(
    mut requests: Vec<Request<'_>>,
    is_sorted: bool,
    spirv: &mut Module,
    diagnostics: &mut Diagnostics,
) {
    let is_explicit = |request: &Request<'_>| request.item.attributes.location.is_some();
    if let Some(explicit) = requests.iter().find(|request| is_explicit(request))
        && let Some(implicit) = requests.iter().find(|request| !is_explicit(request))
    {
        let message = format!("if one {} has a vk::location, all must", implicit.item.direction());
        let error = Diagnostic::error(Code::StageLocation, implicit.item.variable.span, message);
        diagnostics.report(error.with_label(explicit.item.variable.span, "this one has"));
        return;
    }
    // A hull shader and a domain shader may declare what passes between them in different orders.
    let is_tessellated = |request: &Request<'_>| {
        request.is_patch_constant()
            || matches!(request.item.point, Point::HullControlPointOut | Point::DomainControlPointIn)
    };
    if is_sorted || requests.iter().any(is_tessellated) {
        requests.sort_by(|a, b| (&a.semantic, a.is_patch_constant()).cmp(&(&b.semantic, b.is_patch_constant())));
    }
    let (mut taken, mut fixed) = (Vec::new(), Vec::new());
    for request in &requests {
        let index = request.item.semantic.filter(|_| request.is_target).map(|semantic| semantic.index);
        let (location, component) = match request.item.attributes.location.or(index) {
            Some(location) => {
                check_fixed(request, location, &fixed, diagnostics);
                fixed.push((request, location));
                (location, 0)
            }
            None => allocate(&mut taken, request),
        };
        let step = request.location_count() / request.variables.len() as u32;
        for (row, &variable) in (0..).zip(&request.variables) {
            spirv.decorate(variable, Decoration::Location, &[location + row * step]);
            if component != 0 {
                spirv.decorate(variable, Decoration::Component, &[component]);
            }
            if let Some(index) = request.item.attributes.index {
                spirv.decorate(variable, Decoration::Index, &[index]);
            }
        }
    }
}

/// The first location and component with room for `request`, whose rows need locations that are equally full. `taken` has
/// the components in use at each.
fn allocate(taken: &mut Vec<u32>, request: &Request<'_>) -> (u32, u32) {
    let count = request.location_count() as usize;
    let width = if request.is_packed { request.width.min(ROW_COMPONENTS) } else { ROW_COMPONENTS };
    let alignment = request.item.numeric.scalar.buffer_bytes().div_ceil(4);
    let room = |first: usize| {
        let is_level = (first..first + count).all(|location| taken.get(location) == Some(&taken[first]));
        let component = taken[first].next_multiple_of(alignment);
        (is_level && component + width <= ROW_COMPONENTS).then_some((first, component))
    };
    let (first, component) = (0..taken.len()).filter(|_| request.is_packed).find_map(room).unwrap_or((taken.len(), 0));
    taken.resize(taken.len().max(first + count), 0);
    taken[first..first + count].fill(component + width);
    (first as u32, component)
}

fn check_fixed(request: &Request<'_>, location: u32, earlier: &[(&Request<'_>, u32)], diagnostics: &mut Diagnostics) {
    let Item { attributes, variable, .. } = request.item;
    let range =
        |request: &Request<'_>, first: u32| u64::from(first)..u64::from(first) + u64::from(request.location_count());
    let own = range(request, location);
    let clash = earlier.iter().find(|&&(other, first)| {
        let range = range(other, first);
        own.start < range.end
            && range.start < own.end
            && other.item.attributes.index.unwrap_or(0) == attributes.index.unwrap_or(0)
            && ![request, other].iter().any(|request| request.item.is_decorated(Decoration::Component))
    });
    let problem = match (clash, attributes.index) {
        (Some((other, _)), _) => {
            format!("location {location} overlaps the {} '{}'", other.item.direction(), other.semantic)
        }
        (None, Some(_)) if request.item.point != Point::PixelOut => {
            "only a pixel shader's output has a vk::index".to_owned()
        }
        (None, Some(index)) if index > 1 || location != 0 => {
            "dual-source blending takes location 0, with index 0 or 1".to_owned()
        }
        _ => return,
    };
    diagnostics.error(Code::StageLocation, variable.span, problem);
}
