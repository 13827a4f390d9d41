//! `load(emit(m))` equals `m`.

use hlslc_dxil::llvm::{bitcode, text};
use hlslc_dxil::{Level, Module, Sources, UNVALIDATED, Version, View, is_known_metadata};

use crate::random::{self, Random};

const SEEDS: u64 = 250;

fn modules() -> impl Iterator<Item = (u64, Module)> {
    (0..SEEDS)
        .flat_map(|seed| [Level::High, Level::Final].map(|level| (seed, random::module(&mut Random(seed), level))))
}

fn printed(module: &Module) -> String {
    let mut out = String::new();
    text::print(&module.llvm, &mut out);
    out
}

#[test]
fn every_typed_value_loads_as_it_was_emitted() {
    for (seed, mut module) in modules() {
        module.emit_metadata();
        let loaded = Module::load(module.llvm.clone()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let header = |module: &Module| {
            (module.level(), module.profile(), module.validator_version, module.options, module.flags)
        };
        assert_eq!(header(&loaded), header(&module), "seed {seed}");
        assert_eq!(loaded.entries, module.entries, "seed {seed}");
        assert_eq!(loaded.resources, module.resources, "seed {seed}");
        assert_eq!(loaded.annotations, module.annotations, "seed {seed}");
        assert_eq!(loaded.subobjects, module.subobjects, "seed {seed}");
        assert_eq!(loaded.root_signature, module.root_signature, "seed {seed}");
        assert_eq!(loaded.view_id_state, module.view_id_state, "seed {seed}");
        assert_eq!((loaded.counters, loaded.intermediate_options), (module.counters, module.intermediate_options));
        assert!(!loaded.has_unknown_metadata, "seed {seed}");
    }
}

#[test]
fn a_module_read_from_bitcode_emits_the_same_metadata() {
    for (seed, mut module) in modules() {
        module.emit_metadata();
        let bytes = bitcode::write(&module.llvm, &Default::default());
        let mut loaded = Module::load(bitcode::read(&bytes).unwrap()).unwrap();
        loaded.clear_metadata();
        assert!(!printed(&loaded).contains("!dx."), "seed {seed}");
        loaded.emit_metadata_once().unwrap();
        assert_eq!(printed(&loaded), printed(&module), "seed {seed}");
        assert!(loaded.llvm.metadata.named.iter().all(|named| is_known_metadata(&named.name)));
    }
}

#[test]
fn views_hide_metadata_but_keep_the_typed_values() {
    let shaders = modules().map(|pair| pair.1).filter(|module| module.level() == Level::Final && !module.is_library());
    for mut module in shaders.take(40) {
        let resources = module.resources.clone();
        module.emit_view(View::Stripped);
        let stripped = Module::load(module.llvm.clone()).unwrap();
        assert!(stripped.resources.iter().all(|resource| resource.name.is_empty()));
        assert!(
            stripped.annotations.structs.is_empty()
                && stripped.root_signature.is_none()
                && stripped.subobjects.is_empty()
        );
        module.emit_view(View::Reflection);
        let reflection = Module::load(module.llvm.clone()).unwrap();
        assert_eq!((reflection.resources, reflection.validator_version), (resources, UNVALIDATED));
    }
}

#[test]
fn a_missing_validator_version_is_the_first_and_a_second_emit_fails() {
    let mut module = random::module(&mut Random(1), Level::Final);
    module.emit_metadata_once().unwrap();
    assert_eq!(
        module.emit_metadata_once().unwrap_err().to_string(),
        "!dx.version: the metadata has been emitted already"
    );
    module.llvm.metadata.remove_named("dx.valver");
    assert_eq!(Module::load(module.llvm).unwrap().validator_version, Version::new(1, 0));
}

#[test]
fn sources_are_recorded_found_under_old_names_and_stripped() {
    let mut module = random::module(&mut Random(1), Level::Final);
    let files = vec![("a.hlsl".to_owned(), "void main() {}".to_owned())];
    let sources =
        Sources { files, defines: vec!["A=1".into()], main_file: "a.hlsl".into(), arguments: vec!["-Zi".into()] };
    module.set_sources(&sources);
    for named in &mut module.llvm.metadata.named {
        named.name = named.name.replace("dx.source", "llvm.dbg").into();
    }
    assert_eq!(module.sources(), Some(sources));
    module.set_sources(&Sources::dummy());
    assert_eq!(module.sources(), Some(Sources::dummy()));
    module.strip_debug();
    assert_eq!(module.sources(), None);
}
