//! Reads errors and warnings as values, as an in-game editor would: `cargo run --example diagnostics`.

use hlslc::{ArgumentError, FileSystem, Options};

const SOURCE: &str = "\
float3 main(float4 color : COLOR) : SV_Target
{
    float3 opaque = color;
    return opaque * brightness;
}";

fn main() -> Result<(), ArgumentError> {
    let options = Options::from_arguments(["-T", "ps_6_6"])?;
    for diagnostic in hlslc::compile("tint.hlsl", SOURCE.into(), &options, &FileSystem).diagnostics {
        let line = diagnostic.location().map_or(0, |location| location.line);
        println!("{:?} `{}` on line {line}: {}", diagnostic.severity(), diagnostic.code(), diagnostic.message());
        println!("{}", diagnostic.draw(false));
    }
    Ok(())
}
