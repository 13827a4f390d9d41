//! Compiles a shader whose files are in memory, and reads its reflection: `cargo run --example in_memory`.

use std::collections::HashMap;
use std::error::Error;
use std::io;

use hlslc::{FileProvider, Options, Stage};

const BLUR: &str = r#"
#include <images.hlsli>

[numthreads(8, 8, 1)]
void blur(uint2 pixel : SV_DispatchThreadID)
{
    float4 sum = 0;
    for (int x = -RADIUS; x <= RADIUS; x++)
        sum += source[pixel + int2(x, 0)];
    target[pixel] = sum / (2 * RADIUS + 1);
}"#;

const IMAGES: &str = "Texture2D source : register(t3); RWTexture2D<float4> target : register(u1);";

/// Stands in for an engine's asset system.
struct Assets(HashMap<&'static str, &'static str>);

impl FileProvider for Assets {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.get(path).map(|text| text.as_bytes().to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let assets = Assets(HashMap::from([("blur.hlsl", BLUR), ("engine/images.hlsli", IMAGES)]));
    let options =
        Options::builder(Stage::Compute, (6, 6)).entry("blur").define("RADIUS", 2).include_folder("engine").build()?;
    let compilation = hlslc::compile_file("blur.hlsl", &options, &assets);
    println!("includes: {:?}", compilation.includes);

    let output = compilation.into_result()?;
    println!("container: {} bytes", output.object.len());
    for binding in &output.reflect()?.resources().bindings {
        println!("{}: register {}, space {}", binding.name, binding.bind_point, binding.space);
    }
    Ok(())
}
