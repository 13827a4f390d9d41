//! Lets a target replace the instructions that it lacks.

use hlslc_llvm::{Dominators, Flags, InstId, Value};

use super::{Aliases, remove_unreachable};
use crate::{Builder, FloatMode};

/// Offers each instruction to `replace`, with the cursor in its place. That emits what stands in for it, if anything does.
pub fn expand(builder: &mut Builder, mut replace: impl FnMut(&mut Builder, InstId) -> Option<Value>) {
    let cfg = remove_unreachable(&mut builder.body);
    let (dominators, mode, mut aliases) = (Dominators::new(&cfg), builder.float_mode, Aliases::default());
    builder.restart(cfg.reverse_postorder()[0]);
    for &block in cfg.reverse_postorder() {
        builder.enter(block, dominators.parent(block));
        for inst in std::mem::take(&mut builder.body[block]) {
            aliases.apply(&mut builder.body, inst);
            builder.position = builder.body[inst].position;
            builder.float_mode =
                if builder.body[inst].flags.contains(Flags::PRECISE) { FloatMode::Precise } else { FloatMode::Fast };
            match replace(builder, inst) {
                Some(value) => aliases.set(inst, value),
                None => builder.body.place(block, inst),
            }
        }
    }
    builder.float_mode = mode;
    aliases.commit(&mut builder.body);
}
