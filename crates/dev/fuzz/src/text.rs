//! Mutations of source text, token by token.

use fastrand::Rng;

use crate::pick;

/// Words of which one can stand for another without upsetting the grammar.
const FAMILIES: [&str; 9] =
    [TYPES, TEMPLATES, MODIFIERS, OPERATORS, ASSIGNMENTS, NUMBERS, MEMBERS, FUNCTIONS, SEMANTICS];
const TYPES: &str = "bool int uint half float double uint64_t min16float min16int int16_t bool2 int3 uint4 float1 float2 float3 float4 \
     double2 float1x1 float2x3 float4x4 bool2x2 int4x1 uint8_t4_packed void string SamplerState ByteAddressBuffer \
     RWByteAddressBuffer Texture2D RayDesc RayQuery<0> RaytracingAccelerationStructure vector<float,7>";
const TEMPLATES: &str = "Buffer RWBuffer StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConstantBuffer TextureBuffer Texture1D \
     Texture2DArray Texture2DMS Texture3D TextureCube RWTexture2D RasterizerOrderedBuffer TriangleStream PointStream";
const MODIFIERS: &str = "static const groupshared uniform extern precise in out inout row_major column_major globallycoherent export \
     nointerpolation snorm inline typedef";
const OPERATORS: &str = "+ - * / % << >> & | ^ && || < > <= == != , =";
const ASSIGNMENTS: &str = "= += -= *= /= %= <<= >>= &= |= ^=";
const NUMBERS: &str = "0 1 2 3 4 5 31 32 33 64 255 1024 65536 -1 0x7fffffff 0x80000000 4294967295 4294967296 0xffffffffffffffffull 0.0 0.5 \
     1e38 1.#INF 1.0h 1.0L true";
const MEMBERS: &str = "x y w xx xy wzyx xxxx _m00 _11_22 Length Load Store Sample GetDimensions Append Gather";
const FUNCTIONS: &str = "abs all asuint asfloat clip ddx countbits dot mul normalize transpose frexp modf sincos lerp select min pow \
     InterlockedAdd WaveActiveSum WaveReadLaneAt NonUniformResourceIndex EvaluateAttributeCentroid sizeof";
const SEMANTICS: &str = "SV_Position SV_Target SV_Target7 SV_Depth SV_ClipDistance SV_TessFactor SV_VertexID SV_PrimitiveID SV_Coverage \
     SV_DispatchThreadID SV_GroupIndex SV_ViewID SV_Barycentrics SV_CullPrimitive TEXCOORD4294967295";

/// What may follow a name and often still parse.
const SUFFIXES: &str = "[0] [1] [2] [] [4294967295] [2][2] .x .xx ++ () :register(t0) :packoffset(c1.y)";
const STATEMENT_PREFIXES: &str =
    "if(false) while(true) for(;;) [unroll]for(int\tn=0;n<3;n++) switch(0)default: return; break; continue; discard;";

pub(crate) const GRAMMAR_WORDS: &str = "( ) [ ] { } < > >> :: : ; , . ... ? = ~ ! \" ' @ struct class enum interface \
    namespace using template typename typedef operator cbuffer register packoffset this if else for do switch case \
    default return sizeof unsigned vector matrix technique sampler_state __decltype _Static_assert \u{a0}";

pub(crate) const DIRECTIVE_WORDS: &str = "\n# \n#define\t \n#undef\t \n#if\t \n#ifdef\t \n#elif\t \n#else\n \n#endif\n \
    \n#include\t \n#line\t \n#pragma\t \n#error\t # ## ... __VA_ARGS__ defined __LINE__ __FILE__ __COUNTER__ _Pragma \
    __has_include ( ) , \\\n \\ /* */ // \" ' < > / % << ? : -9223372036854775808 é \r \0";

pub(crate) const ROOT_SIGNATURE_WORDS: &str = "( ) , = | - . 0 4294967295 4294967296 1e99 unbounded b0 t4294967295 u1 \
    s0 space offset numDescriptors flags visibility RootFlags RootConstants CBV SRV UAV Sampler DescriptorTable \
    StaticSampler DATA_STATIC DESCRIPTORS_VOLATILE DESCRIPTOR_RANGE_OFFSET_APPEND LOCAL_ROOT_SIGNATURE é";

const LONGEST_RUN: usize = 12;

/// Words, runs of operator characters and single other characters, which joined give the text again.
pub(crate) fn tokens(text: &str) -> Vec<&str> {
    let class = |character: char| match character {
        _ if character.is_alphanumeric() || character == '_' => Some(true),
        _ => "+-*/%<>=&|^!".contains(character).then_some(false),
    };
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let run = || rest.find(|character| class(character) != class(first)).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(if class(first).is_some() { run() } else { first.len_utf8() });
        tokens.push(token);
    }
    tokens
}

pub(crate) fn pick_word<'a>(random: &mut Rng, words: &'a str) -> &'a str {
    pick::<&str>(random, &words.split(' ').collect::<Vec<_>>())
}

/// Drops, repeats or inserts tokens with no regard for the grammar.
pub(crate) fn scramble(text: &str, words: &str, random: &mut Rng) -> String {
    let mut tokens = tokens(text);
    let (at, from) = (random.usize(..=tokens.len()), random.usize(..=tokens.len()));
    let run = |start: usize, random: &mut Rng| start..(start + random.usize(1..=LONGEST_RUN)).min(tokens.len());
    let (removed, copied) = (run(at, random), tokens[run(from, random)].to_vec());
    match random.u8(..16) {
        0 => tokens.truncate(at),
        1 => drop(tokens.splice(at..at, copied.repeat(1 << random.u32(..12)))),
        2..=4 => drop(tokens.drain(removed)),
        5..=7 => drop(tokens.splice(at..at, copied)),
        _ => drop(tokens.splice(at..at, [" ", pick_word(random, words), " "])),
    }
    tokens.concat()
}

/// Makes a change that tends to keep the text parsing, so that the later phases see it. Lines may come from `donor`.
pub(crate) fn vary(text: &str, donor: &str, random: &mut Rng) -> String {
    if random.u8(..4) == 0 { vary_line(text, donor, random) } else { vary_token(text, random) }
}

fn vary_line(text: &str, donor: &str, random: &mut Rng) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    let is_whole =
        |line: &&str| line.ends_with([';', '}', ']']) && line.matches('{').count() == line.matches('}').count();
    let whole: Vec<_> = (0..lines.len()).filter(|&index| is_whole(&lines[index])).collect();
    let Some(&at) = random.choice(&whole) else { return text.to_owned() };
    match random.u8(..5) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(at, pick_word(random, STATEMENT_PREFIXES)),
        2 => lines.insert(at, random.choice(donor.lines().filter(is_whole).collect::<Vec<_>>()).unwrap_or_default()),
        3 => lines.swap(at, *pick(random, &whole)),
        _ => lines.insert(at, lines[*pick(random, &whole)]),
    }
    lines.join("\n")
}

fn vary_token(text: &str, random: &mut Rng) -> String {
    let mut tokens = tokens(text);
    let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
    let visible: Vec<_> =
        (0..tokens.len()).filter(|&at| is_word(tokens[at]) || family_of(tokens[at]).is_some()).collect();
    let Some(&at) = random.choice(&visible) else { return text.to_owned() };
    match (family_of(tokens[at]), random.u8(..8)) {
        (Some(family), 0) if family == TYPES => {
            tokens.splice(at..at, [pick_word(random, MODIFIERS), " "]);
        }
        (Some(family), _) => tokens[at] = pick_word(random, family),
        (None, 0 | 1) => tokens.insert(at + 1, pick_word(random, SUFFIXES)),
        (None, 2) => drop(tokens.splice(at..at, ["(", pick_word(random, TYPES), ")"])),
        (None, 3) => {
            let family = pick(random, &[NUMBERS, MEMBERS, FUNCTIONS, SEMANTICS]);
            tokens[at] = pick_word(random, family);
        }
        (None, _) => {
            let names: Vec<_> = tokens.iter().filter(|token| is_word(token) && family_of(token).is_none()).collect();
            tokens[at] = *pick(random, &names);
        }
    }
    tokens.concat()
}

fn family_of(token: &str) -> Option<&'static str> {
    if token.starts_with(|first: char| first.is_ascii_digit()) {
        return Some(NUMBERS);
    }
    FAMILIES.into_iter().find(|family| family.contains(token) && family.split(' ').any(|word| word == token))
}
