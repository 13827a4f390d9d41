//! The LLVM attributes that HLSL's attributes and options put on a function.

use hlslc_llvm::AttributeSet;
use hlslc_spec::Denorm;

use crate::{AttributeArgument, AttributeKind, Function, Module};

impl Module {
    /// Adds the string attributes of `function`, which are the same at both levels.
    pub fn add_function_attributes(&self, function: &Function, attributes: &mut AttributeSet) {
        if let Some(denorm) = self.options.denorm {
            let mode = match denorm {
                Denorm::Any => "any",
                Denorm::Preserve => "preserve",
                Denorm::FlushToZero => "ftz",
            };
            attributes.set_string("fp32-denorm-mode", mode);
        }
        for attribute in &function.attributes {
            match (attribute.kind, &attribute.arguments[..]) {
                (AttributeKind::Experimental, &[AttributeArgument::String(key), AttributeArgument::String(value)]) => {
                    attributes.set_string(&format!("exp-{}", self.program.text(key)), self.program.text(value));
                }
                (AttributeKind::WaveOpsIncludeHelperLanes, _) => {
                    attributes.set_string("waveops-include-helper-lanes", "")
                }
                _ => {}
            }
        }
    }
}
