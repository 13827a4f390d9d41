//! The template arguments of a resource as they were written, which `-fspv-reflect` records.

use hlslc_hl::GlobalId;
use hlslc_hl::vulkan::Subject;
use hlslc_source::List;
use hlslc_syntax::ast::{self, BaseType, Scalar, TemplateArgument};

use crate::Checker;

impl Checker<'_> {
    pub(super) fn record_type_arguments(&mut self, id: GlobalId, written: ast::TypeId) {
        let BaseType::Named(path) = self.ast[written].base else { return };
        let arguments = self.ast[self.ast[path].segments].last().and_then(|segment| segment.arguments);
        let text = self.spelled_arguments(arguments.unwrap_or_default());
        self.program.vulkan.of_mut(Subject::Global(id)).type_arguments = Some(self.program.names.intern(&text));
    }

    fn spelled_arguments(&mut self, arguments: List<TemplateArgument>) -> String {
        let parts: Vec<_> = self.ast[arguments].iter().map(|&argument| self.spelled(argument)).collect();
        match parts.join(",") {
            inner if inner.is_empty() => inner,
            inner if inner.ends_with('>') => format!("<{inner} >"),
            inner => format!("<{inner}>"),
        }
    }

    fn spelled(&mut self, argument: TemplateArgument) -> String {
        let id = match argument {
            TemplateArgument::Type(id) => id,
            TemplateArgument::Value(value) => {
                return self.quietly(|checker| checker.integer_value(value, "")).unwrap_or_default().to_string();
            }
        };
        let base = match self.ast[id].base {
            BaseType::Named(path) => {
                let segments = self.ast[self.ast[path].segments].iter().map(|segment| {
                    let arguments = self.spelled_arguments(segment.arguments.unwrap_or_default());
                    [self.text(segment.name.symbol), &arguments].concat()
                });
                segments.collect::<Vec<_>>().join("::")
            }
            BaseType::Vector(arguments) => format!("vector{}", self.spelled_arguments(arguments)),
            BaseType::Matrix(arguments) => format!("matrix{}", self.spelled_arguments(arguments)),
            base => other_name(base).unwrap_or_else(|| {
                self.quietly(|checker| checker.resolve_type(id)).map(|it| self.type_name(it.ty)).unwrap_or_default()
            }),
        };
        self.ast[id].modifiers.spellings().flat_map(|keyword| [keyword, " "]).collect::<String>() + &base
    }
}

/// The name of a numeric type that messages call by another.
fn other_name(base: BaseType) -> Option<String> {
    let BaseType::Numeric(scalar, shape) = base else { return None };
    use Scalar::{Dword, Float16, Float32, Float64, Int32, Uint32};
    matches!(scalar, Dword | Int32 | Uint32 | Float16 | Float32 | Float64).then(|| format!("{}{shape}", scalar.name()))
}
