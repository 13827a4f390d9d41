//! The part of the language that one program keeps to.
//!
//! A program that used everything would be large, and one fault would hide the next, so each seed draws a few features.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Vectors, matrices and structs. Programs without them spend their size on control flow.
    Aggregates,
    LargeAggregates,
    BitFields,
    /// Templates, namespaces and operators in ordinary code.
    Templates,
    Lookup,
    Enums,
    Edges,
    /// Operands without a type among the edge values.
    Literals,
    Effects,
    /// Side effects that tell the order of evaluation.
    Order,
    Statics,
    Loops,
    Waves,
    Precise,
    Comments,
    Resources,
    NoInline,
    Linking,
}

impl Feature {
    /// Each with its name, the percentage of programs that draw it, and the first version of HLSL that has it.
    const TABLE: [(Feature, &str, u8, Version); 18] = [
        (Feature::Aggregates, "aggregates", 40, Version::V2016),
        (Feature::LargeAggregates, "large-aggregates", 8, Version::V2016),
        (Feature::BitFields, "bit-fields", 18, Version::V2021),
        (Feature::Templates, "templates", 30, Version::V2021),
        (Feature::Lookup, "lookup", 12, Version::V2016),
        (Feature::Enums, "enums", 8, Version::V2017),
        (Feature::Edges, "edges", 25, Version::V2016),
        (Feature::Literals, "literals", 50, Version::V2016),
        (Feature::Effects, "effects", 35, Version::V2016),
        (Feature::Order, "order", 25, Version::V2016),
        (Feature::Statics, "statics", 20, Version::V2016),
        (Feature::Loops, "loops", 25, Version::V2016),
        (Feature::Waves, "waves", 15, Version::V2016),
        (Feature::Precise, "precise", 8, Version::V2016),
        (Feature::Comments, "comments", 8, Version::V2016),
        (Feature::Resources, "resources", 10, Version::V2016),
        (Feature::NoInline, "noinline", 12, Version::V2016),
        (Feature::Linking, "linking", 10, Version::V2016),
    ];

    pub fn names() -> impl Iterator<Item = (&'static str, Feature)> {
        Feature::TABLE.into_iter().map(|(feature, name, ..)| (name, feature))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    V2016,
    V2017,
    V2018,
    V2021,
    V202x,
}

#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub(super) version: Version,
    /// The minor number of the shader model.
    pub model: u8,
    pub(super) has_16_bit_types: bool,
    /// Whether the plain spelling sets a flag where the full one jumps.
    pub(super) spells_out_jumps: bool,
    features: Vec<Feature>,
}

impl Dialect {
    pub(super) fn draw(random: &mut Rng, excluded: &[Feature]) -> Dialect {
        use Version::*;
        let versions = [V2016, V2017, V2018, V2018, V2021, V2021, V2021, V2021, V2021, V2021, V202x, V202x];
        let version = versions[random.usize(..versions.len())];
        let drawn =
            Feature::TABLE.into_iter().filter(|&(_, _, share, since)| random.u8(..100) < share && version >= since);
        let features: Vec<_> = drawn.map(|row| row.0).filter(|feature| !excluded.contains(feature)).collect();
        let models: &[u8] = if features.contains(&Feature::Linking) { &[3, 6, 8] } else { &[0, 2, 5, 6, 6, 6, 8, 9] };
        let model = models[random.usize(..models.len())];
        let has_16_bit_types = model >= 2 && version >= V2018 && random.u8(..4) != 0;
        let spells_out_jumps = random.u8(..5) == 0 || features.contains(&Feature::Waves);
        Dialect { version, model, has_16_bit_types, spells_out_jumps, features }
    }

    pub fn has(&self, feature: Feature) -> bool {
        let is_implied = feature == Feature::Aggregates && self.has(Feature::LargeAggregates);
        is_implied || self.features.contains(&feature)
    }

    /// The arguments that select it, but for the profile.
    pub fn arguments(&self) -> Vec<&'static str> {
        let version = ["2016", "2017", "2018", "2021", "202x"][self.version as usize];
        ["-HV", version].into_iter().chain(self.has_16_bit_types.then_some("-enable-16bit-types")).collect()
    }
}
