fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    hlslc_link_order::arrange("cdylib")
}
