//! Errors name the node, and no damage makes loading panic.

use hlslc_dxil::llvm::{self, MdId, TypeId};
use hlslc_dxil::*;

use crate::random::{self, Random, define_function};

/// A compute shader with one sampler.
fn emitted() -> llvm::Module {
    let mut module =
        Module::new(Level::Final, Profile { stage: Stage::Compute, model: Version::new(6, 0) }, Default::default());
    let function = define_function(&mut module, "main");
    module.entries.push(EntryPoint::new(function, "main".into(), StageState::Compute { threads: [8, 8, 1] }));
    let (symbol, binding) =
        (module.llvm.add_global("s", TypeId::I32, 0).value(), Binding { space: 0, slot: 0, count: 1 });
    module.resources.add(
        "s".into(),
        symbol,
        binding,
        ResourceProperties::new(ResourceClass::Sampler, ResourceKind::Sampler),
    );
    module.emit_metadata();
    module.llvm
}

/// A copy of `node` in which the operand that `path` leads to is `replacement`.
fn replaced(llvm: &mut llvm::Module, node: Option<MdId>, path: &[usize], replacement: Option<MdId>) -> Option<MdId> {
    let Some((&position, rest)) = path.split_first() else { return replacement };
    let mut operands = llvm.metadata.operands(node?).to_vec();
    operands[position] = replaced(llvm, operands[position], rest, replacement);
    Some(llvm.metadata.node(&operands))
}

fn load_with(
    list: &'static str,
    path: &[usize],
    make: impl FnOnce(&mut llvm::Module) -> MdId,
) -> Result<Module, MetadataError> {
    let mut llvm = emitted();
    let (first, replacement) = (llvm.metadata.find_named(list).unwrap()[0], make(&mut llvm));
    let first = replaced(&mut llvm, Some(first), path, Some(replacement));
    llvm.metadata.set_named(list, first.into_iter().collect());
    Module::load(llvm)
}

#[test]
fn errors_give_the_path_to_the_operand() {
    let message = |list, path: &[usize], make: fn(&mut llvm::Module) -> MdId| {
        load_with(list, path, make).unwrap_err().to_string()
    };
    assert_eq!(
        message("dx.entryPoints", &[3, 3, 0], |llvm| llvm.metadata.node(&[None])),
        "!dx.entryPoints[0][3][3][0]: expected 8 operands, found 1"
    );
    assert_eq!(
        message("dx.entryPoints", &[4, 1, 2], |llvm| llvm.metadata.string("z")),
        "!dx.entryPoints[0][4][1][2]: expected an integer"
    );
    assert_eq!(
        message("dx.shaderModel", &[0], |llvm| llvm.metadata.string("fx")),
        "!dx.shaderModel[0][0]: 'fx' is not a shader kind"
    );
    assert_eq!(
        message("dx.shaderModel", &[1], |llvm| llvm.md_i32(5)),
        "!dx.shaderModel[0][1]: 5 is not a valid major shader model"
    );
    assert_eq!(Module::load(Default::default()).unwrap_err().list(), "dx.version");
}

#[test]
fn an_unknown_tag_only_sets_a_flag() {
    let module = load_with("dx.entryPoints", &[4, 0], |llvm| llvm.md_i32(99)).unwrap();
    assert!(module.has_unknown_metadata);
}

#[test]
fn subobject_flags_are_checked() {
    let mut module = Module::load(emitted()).unwrap();
    module.subobjects.push(Subobject { name: "config".into(), value: SubobjectValue::StateObjectConfig { flags: 8 } });
    module.emit_metadata();
    assert_eq!(
        Module::load(module.llvm).unwrap_err().to_string(),
        "!dx.subobjects[0][2]: 8 is not a valid set of flags"
    );
}

/// Replaces the operand at the end of a random path by any other metadata.
fn damage(llvm: &mut llvm::Module, random: &mut Random) {
    let mut index = |len: usize| random.below(len as u32) as usize;
    let list = index(llvm.metadata.named.len());
    let Some(&root) = llvm.metadata.named[list].nodes.last() else { return };
    let (mut path, mut node) = (Vec::new(), Some(root));
    while let Some(operands @ [_, ..]) = node.map(|node| llvm.metadata.operands(node)) {
        path.push(index(operands.len()));
        node = operands[path[path.len() - 1]].filter(|_| index(8) != 0);
    }
    let replacement = MdId::from_index(index(llvm.metadata.count()));
    let damaged = replaced(llvm, Some(root), &path, Some(replacement));
    let nodes = &mut llvm.metadata.named[list].nodes;
    nodes.pop();
    nodes.extend(damaged);
}

#[test]
fn any_operand_may_be_any_other_node() {
    let mut refused = 0;
    for seed in 0..1500 {
        let random = &mut Random(seed);
        let mut module = random::module(random, [Level::High, Level::Final][seed as usize % 2]);
        module.emit_metadata();
        let mut llvm = module.llvm;
        (0..2).for_each(|_| damage(&mut llvm, random));
        match Module::load(llvm) {
            Ok(mut module) => {
                module.derive();
                module.emit_metadata();
            }
            Err(error) => refused += u32::from(error.list().starts_with("dx.")),
        }
    }
    assert!(refused > 500, "only {refused} damaged modules were refused");
}
