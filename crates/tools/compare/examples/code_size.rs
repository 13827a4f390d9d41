//! Lists the shaders for which hlslc makes notably more code than DXC, which an average would hide.
//!
//! `code_size OURS THEIRS` takes two folders in which the containers of one shader have one name.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use hlslc_dxil::{DxilOp, OpCall};
use hlslc_llvm::{Body, DataLayout, InstId, Module, Op};

/// Smaller shaders count only towards the sums.
const FEWEST_INSTRUCTIONS: u64 = 100;

/// What is measured, with the ratio above which a shader is listed.
const MEASURES: [(&str, f64); 3] = [("instructions", 1.15), ("reads", 1.15), ("array bytes", 1.0)];

fn reads_memory(module: &Module, body: &Body, inst: InstId) -> bool {
    use DxilOp::*;
    let Some(OpCall { op, .. }) = OpCall::of(module, body, inst) else {
        return matches!(body[inst].op, Op::Load { .. });
    };
    let uses_sampler = op.parameters().any(|parameter| parameter.name == "sampler") && op != CalculateLOD;
    uses_sampler || matches!(op, BufferLoad | RawBufferLoad | RawBufferVectorLoad | CBufferLoadLegacy | TextureLoad)
}

fn measure(path: &Path) -> Result<[u64; 3], Box<dyn Error>> {
    let module = hlslc_container::Container::parse(&fs::read(path)?)?.module()?.llvm;
    let (mut totals, layout) = ([0; 3], DataLayout::parse(&module.data_layout));
    for body in module.live_functions().map(|(_, function)| &function.body) {
        for inst in body.placed() {
            let allocated = module.types.pointee(body[inst].ty).filter(|_| matches!(body[inst].op, Op::Alloca { .. }));
            totals[0] += 1;
            totals[1] += u64::from(reads_memory(&module, body, inst));
            totals[2] += allocated.map_or(0, |ty| layout.alloc_size(&module.types, ty));
        }
    }
    Ok(totals)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folders: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [ours, theirs] = &folders[..] else { return Err("usage: code_size OURS THEIRS".into()) };
    let mut names = fs::read_dir(ours)?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()?;
    names.sort();
    let (mut sums, mut listed) = ([[0; 2]; 3], 0);
    for name in &names {
        let (ours, theirs) = (measure(&ours.join(name))?, measure(&theirs.join(name))?);
        let mut excesses = Vec::new();
        for (index, (what, limit)) in MEASURES.into_iter().enumerate() {
            let (own, other) = (ours[index], theirs[index]);
            sums[index] = [sums[index][0] + own, sums[index][1] + other];
            if ours[0] > FEWEST_INSTRUCTIONS && own as f64 > limit * other as f64 {
                excesses.push(format!("{own} {what} against {other}"));
            }
        }
        if !excesses.is_empty() {
            listed += 1;
            println!("{}: {}", name.display(), excesses.join(", "));
        }
    }
    println!("{listed} of {} shaders are listed", names.len());
    for ((what, _), [ours, theirs]) in MEASURES.into_iter().zip(sums) {
        println!("{what}: {:.3} times DXC's in all", ours as f64 / theirs as f64);
    }
    Ok(())
}
