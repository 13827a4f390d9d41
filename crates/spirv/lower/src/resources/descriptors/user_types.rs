//! The HLSL types of descriptors, as `-fspv-reflect` spells them.

use hlslc_hl::{Normalization, Object, Scalar, Shape};
use hlslc_spec::object::{ResourceClass, TemplateParameters};

use super::declarations::Source;
use super::{DescriptorId, Descriptors};

impl Descriptors<'_> {
    pub(super) fn user_type(&self, id: DescriptorId) -> Option<String> {
        let (descriptor, declaration) = (&self[id], self[id].key.declaration);
        if descriptor.class == ResourceClass::Sampler || self.is_unbound(id) {
            return None;
        }
        if let Source::Block { block: Some(_), .. } = self.declarations.all[declaration].source {
            return Some(if descriptor.class == ResourceClass::Srv { "tbuffer" } else { "cbuffer" }.to_owned());
        }
        let object = descriptor.object?;
        let coherence = if descriptor.is_coherent { "globallycoherent " } else { "" };
        let kind = object.kind.name().to_ascii_lowercase();
        let arguments = match self.declarations.attributes(declaration).and_then(|it| it.type_arguments) {
            Some(written) => self.module.program.text(written).to_owned(),
            None if object.kind.parameters() == TemplateParameters::None => String::new(),
            None => self.arguments(object),
        };
        Some(format!("{coherence}{kind}{}{arguments}", if arguments.is_empty() { "" } else { ":" }))
    }

    /// For a resource whose arguments were not written on a global.
    fn arguments(&self, object: Object) -> String {
        let program = &self.module.program;
        let normalization = match object.storing.normalization {
            Some(Normalization::Signed) => "snorm ",
            Some(Normalization::Unsigned) => "unorm ",
            None => "",
        };
        let name = |scalar| if scalar == Scalar::Uint32 { "unsigned int" } else { Scalar::name(scalar) };
        let element = match program.types.numeric(object.element).map(|it| (name(it.scalar), it.shape)) {
            Some((scalar, Shape::Scalar)) => scalar.to_owned(),
            Some((scalar, Shape::Vector(length))) => format!("vector<{scalar},{length}>"),
            Some((scalar, Shape::Matrix { rows, columns })) => format!("matrix<{scalar},{rows},{columns}>"),
            None => {
                program.types.as_struct(object.element).map_or("", |structure| program.text(structure.name)).to_owned()
            }
        };
        let count = if object.count == 0 { String::new() } else { format!(",{}", object.count) };
        let space = if count.is_empty() && element.ends_with('>') { " " } else { "" };
        format!("<{normalization}{element}{count}{space}>")
    }
}
