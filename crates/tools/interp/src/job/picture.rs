//! Textures as PNG files.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Encoder, Limits, Transformations};

use super::format::{Format, Typed};

const CHANNELS: usize = 4;
const ALPHA: usize = 3;
const MAX_BYTES: usize = 1 << 30;

/// The pixels of a PNG, each with four samples.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub size: [u32; 2],
    samples: Vec<u16>,
    /// The sample that stands for 1.
    pub full: u16,
}

/// How the values of a texture stand to samples. Floats run from 0 to 1, and integers are the samples themselves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coding {
    pub format: Format,
    pub channels: usize,
    pub is_srgb: bool,
}

pub(super) fn is_png(path: &str) -> bool {
    std::path::Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Picture, Box<dyn std::error::Error>> {
        let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: MAX_BYTES });
        decoder.set_transformations(Transformations::EXPAND);
        let mut reader = decoder.read_info()?;
        let size = reader.output_buffer_size().filter(|&size| size <= MAX_BYTES).ok_or("it is too large")?;
        let mut data = vec![0; size];
        let frame = reader.next_frame(&mut data)?;
        let (width, full) = if frame.bit_depth == BitDepth::Sixteen { (2, u16::MAX) } else { (1, u8::MAX.into()) };
        let given = data[..frame.buffer_size()].chunks(width);
        let given = Vec::from_iter(given.map(|bytes| bytes.iter().fold(0, |high, &low| high << 8 | u16::from(low))));
        let samples = given.chunks(frame.color_type.samples()).flat_map(|pixel| match *pixel {
            [gray, alpha] => [gray, gray, gray, alpha],
            [red, green, blue] => [red, green, blue, full],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [pixel[0], pixel[0], pixel[0], full],
        });
        Ok(Picture { size: [frame.width, frame.height], samples: samples.collect(), full })
    }

    /// The first `channels` samples of each pixel.
    pub fn samples(&self, channels: usize) -> impl Iterator<Item = u16> {
        self.samples.chunks(CHANNELS).flat_map(move |pixel| pixel[..channels].iter().copied())
    }
}

impl Coding {
    fn is_curved(self, index: usize) -> bool {
        self.is_srgb && index % self.channels != ALPHA
    }

    pub fn values(self, picture: &Picture) -> impl Iterator<Item = Typed> {
        picture.samples(self.channels).enumerate().map(move |(index, sample)| {
            let bits = match (self.format, f64::from(sample) / f64::from(picture.full)) {
                (Format::Float(scalar), share) if self.is_curved(index) => scalar.encode(to_linear(share)),
                (Format::Float(scalar), share) => scalar.encode(share),
                _ => sample.into(),
            };
            Typed { bits, format: self.format }
        })
    }

    /// Each value in `bytes` as the nearest sample from 0 to `full`. NaN is 0.
    pub fn samples(self, bytes: &[u8], full: u16) -> impl Iterator<Item = u16> {
        self.format.split(bytes).enumerate().map(move |(index, value)| {
            let sample = match self.format {
                Format::Float(_) if self.is_curved(index) => to_srgb(value.number()) * f64::from(full),
                Format::Float(_) => value.number() * f64::from(full),
                _ => value.number(),
            };
            (sample.round() as u16).min(full)
        })
    }

    /// A PNG of 8 bits a sample. One channel is grey, and two are red and green.
    pub fn encode(self, bytes: &[u8], [width, height]: [u32; 2]) -> Result<Vec<u8>, png::EncodingError> {
        let mut samples = Vec::from_iter(self.samples(bytes, u8::MAX.into()).map(|sample| sample as u8));
        if self.channels == 2 {
            samples = samples.chunks(2).flat_map(|pixel| [pixel[0], pixel[1], 0]).collect();
        }
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, width, height);
        encoder.set_color([ColorType::Grayscale, ColorType::Rgb, ColorType::Rgb, ColorType::Rgba][self.channels - 1]);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        writer.finish().map(|()| file)
    }
}

fn to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(linear: f64) -> f64 {
    if linear <= 0.0031308 { linear * 12.92 } else { 1.055 * linear.powf(2.4f64.recip()) - 0.055 }
}
