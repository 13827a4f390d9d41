//! What is fuzzed, and how its inputs are made.

use fastrand::Rng;
use hlslc_container::root_signature;

use crate::corpus::Corpus;
use crate::input::{Input, Reader};
use crate::{bytes, listing, pick, text};

const MOST_MUTATIONS: u32 = 4;

/// Arguments that send a source down another path.
const MODES: [&[&str]; 12] = [
    &[],
    &[],
    &[],
    &["-Od"],
    &["-fcgl"],
    &["-Zi", "-Qembed_debug"],
    &["-Zpr", "-Gis"],
    &["-HV", "2018"],
    &["-HV", "2016", "-Gec"],
    &["-T", "lib_6_9", "-enable-16bit-types"],
    &["-T", "lib_6_3", "-default-linkage", "external"],
    &["-Wextra"],
];

const ASSEMBLER_MODES: [&[&str]; 4] = [&[], &[], &["-Vd"], &["-Vd", "--pass", "promote", "--pass", "all"]];

const ROOT_SIGNATURES: [&str; 3] = [
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_HULL_SHADER_ROOT_ACCESS), CBV(b0, space = 1, flags = \
     DATA_STATIC), SRV(t0), UAV(u0, visibility = SHADER_VISIBILITY_PIXEL), RootConstants(num32BitConstants = 3, b10)",
    "DescriptorTable(CBV(b1, offset = 2), SRV(t1, numDescriptors = 8, flags = DESCRIPTORS_VOLATILE), UAV(u1, \
     numDescriptors = unbounded)), DescriptorTable(Sampler(s0, space = 1, numDescriptors = 4))",
    "StaticSampler(s1), StaticSampler(s2, filter = FILTER_ANISOTROPIC, addressU = TEXTURE_ADDRESS_CLAMP, mipLODBias = \
     -1.5f, maxAnisotropy = 8, maxLOD = 3.402823466e+38, borderColor = STATIC_BORDER_COLOR_OPAQUE_BLACK)",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Preprocessor,
    Parser,
    Compile,
    RootSignature,
    Container,
    Assembler,
}

impl Target {
    pub const ALL: [(&str, Target); 6] = [
        ("preprocessor", Target::Preprocessor),
        ("parser", Target::Parser),
        ("compile", Target::Compile),
        ("root-signature", Target::RootSignature),
        ("container", Target::Container),
        ("assembler", Target::Assembler),
    ];

    pub fn input(self, corpus: &Corpus, seed: u64) -> Input {
        let random = &mut Rng::with_seed(seed);
        let (sample, donor) = (pick(random, &corpus.samples), pick(random, &corpus.samples));
        let source = |extra: &[&str], bytes: Vec<u8>| {
            let arguments = sample.arguments.iter().cloned().chain(extra.iter().map(|&word| word.to_owned()));
            Input { reader: Reader::Compiler(arguments.collect()), bytes }
        };
        match self {
            Target::Preprocessor => {
                let mut bytes = scrambled(&sample.text, text::DIRECTIVE_WORDS, random).into_bytes();
                if random.bool() {
                    bytes::mutate(&mut bytes, random);
                }
                source(&["-P"], bytes)
            }
            Target::Parser => source(&[], scrambled(&sample.text, text::GRAMMAR_WORDS, random).into_bytes()),
            Target::Compile => {
                let varied =
                    mutated(sample.text.clone(), random, |it, random| *it = text::vary(it, &donor.text, random));
                source(pick::<&[&str]>(random, &MODES), varied.into_bytes())
            }
            Target::RootSignature => Input { reader: Reader::RootSignature, bytes: root_signature(random) },
            Target::Container => {
                let container = random.choice(corpus.containers(sample)).cloned().unwrap_or_default();
                Input { reader: Reader::Container, bytes: mutated(container, random, bytes::mutate_container) }
            }
            Target::Assembler => {
                let listed =
                    random.choice(corpus.containers(sample)).and_then(|it| hlslc::inspect::disassemble(it).ok());
                let text = mutated(listing::code(&listed.unwrap_or_default()), random, listing::mutate);
                let arguments =
                    ["--assemble"].iter().chain(*pick(random, &ASSEMBLER_MODES)).map(|&word| word.to_owned());
                Input { reader: Reader::Assembler(arguments.collect()), bytes: text.into_bytes() }
            }
        }
    }
}

/// Few mutations are likelier than many, which seldom leave an input that gets far.
fn mutated<T>(mut input: T, random: &mut Rng, mutate: impl Fn(&mut T, &mut Rng)) -> T {
    for _ in 0..random.u32(1..=MOST_MUTATIONS).min(random.u32(1..=MOST_MUTATIONS)) {
        mutate(&mut input, random);
    }
    input
}

fn scrambled(text: &str, words: &str, random: &mut Rng) -> String {
    mutated(text.to_owned(), random, |text, random| *text = text::scramble(text, words, random))
}

/// As text or as bytes.
fn root_signature(random: &mut Rng) -> Vec<u8> {
    let text = pick(random, &ROOT_SIGNATURES);
    match random.u8(..3) {
        0 => scrambled(text, text::ROOT_SIGNATURE_WORDS, random).into_bytes(),
        1 => text::vary(text, text, random).into_bytes(),
        _ => {
            let version = root_signature::Version::from_minor(1);
            mutated(root_signature::compile(text, version).expect("the sample is valid"), random, bytes::mutate)
        }
    }
}
