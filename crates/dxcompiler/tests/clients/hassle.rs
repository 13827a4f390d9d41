//! Loads the built library with `hassle-rs`, a client that was written for DXC's.

use hassle_rs::{Dxc, DxcBlob, DxcIncludeHandler, Dxil};

use crate::built::LIBRARY;

pub const KERNEL: &str = "#include \"size.h\"
    RWBuffer<uint> counts;
    [numthreads(WIDTH, HEIGHT, 1)] void count(uint id : SV_DispatchThreadID) { counts[id] = id; }";

struct Headers;

impl DxcIncludeHandler for Headers {
    fn load_source(&mut self, path: String) -> Option<String> {
        (path == "./size.h").then(|| "#define WIDTH 16".to_owned())
    }
}

pub fn load() -> Dxc {
    Dxc::new(Some(LIBRARY.clone())).unwrap()
}

pub fn compile(dxc: &Dxc, source: &str, arguments: &[&str]) -> Result<DxcBlob, String> {
    let (compiler, library) = (dxc.create_compiler().unwrap(), dxc.create_library().unwrap());
    let source = library.create_blob_with_encoding_from_str(source).unwrap();
    let defines = [("HEIGHT", Some("4"))];
    match compiler.compile(&source, "count.hlsl", "count", "cs_6_6", arguments, Some(&mut Headers), &defines) {
        Ok(result) => Ok(result.get_result().unwrap()),
        Err((result, _)) => Err(library.get_blob_as_string(&result.get_error_buffer().unwrap().into()).unwrap()),
    }
}

#[test]
fn compiles_with_includes_and_reflects() {
    let dxc = load();
    let shader = compile(&dxc, KERNEL, &[]).unwrap();
    assert_eq!(dxc.create_reflector().unwrap().reflect(shader).unwrap().thread_group_size(), [16, 4, 1]);
}

#[test]
fn reports_errors() {
    let errors = compile(&load(), "#include \"other.h\"", &[]).err().unwrap();
    assert!(errors.starts_with("count.hlsl:1:") && errors.contains("'other.h' file not found"), "{errors}");
}

#[test]
fn stands_in_for_the_validator_library() {
    let (dxc, dxil) = (load(), Dxil::new(Some(LIBRARY.clone())).unwrap());
    let validator = dxil.create_validator().unwrap();
    assert_eq!(validator.version().unwrap(), (1, 9));
    let signed = validator.validate(compile(&dxc, KERNEL, &["-Vd"]).unwrap()).ok().unwrap();
    assert_eq!(signed.to_vec::<u8>(), compile(&dxc, KERNEL, &[]).unwrap().to_vec::<u8>());
}
