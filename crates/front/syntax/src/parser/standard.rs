//! What DXC declares for every program. It is parsed only if the program could name it.
//!
//! Each text has a blank between any two tokens.

use hlslc_preprocess::Token;
use hlslc_spec::{HlslVersion, Options};

use super::Parser;
use super::declaration::Place;
use crate::ast::DeclId;
use crate::scopes::{Meaning, ScopeKind, Scopes};
use crate::words::Word;

const STD: &str = "namespace std { \
    struct true_type { static const bool value = true ; } ; \
    struct false_type { static const bool value = false ; } ; \
    template < typename T , typename U > struct is_same : false_type { } ; \
    template < typename T > struct is_same < T , T > : true_type { } ; }";

/// The members of `vk`, each after the names that call for it. Semantic analysis gives the functions their meaning.
const VK: &[(&[&str], &str)] = &[
    (&["CrossDeviceScope"], "static const uint CrossDeviceScope = 0 ;"),
    (&["DeviceScope"], "static const uint DeviceScope = 1 ;"),
    (&["WorkgroupScope"], "static const uint WorkgroupScope = 2 ;"),
    (&["SubgroupScope"], "static const uint SubgroupScope = 3 ;"),
    (&["InvocationScope"], "static const uint InvocationScope = 4 ;"),
    (&["QueueFamilyScope"], "static const uint QueueFamilyScope = 5 ;"),
    (&["ReadClock"], "[ [ vk :: ext_instruction ( 5056 ) ] ] uint64_t ReadClock ( uint scope ) ;"),
    (&["RawBufferLoad"], "template < typename T = uint > T RawBufferLoad ( uint64_t address , uint alignment = 4 ) ;"),
    (
        &["RawBufferStore"],
        "template < typename T = uint > void RawBufferStore ( uint64_t address , T value , uint alignment = 4 ) ;",
    ),
    (
        &["BufferPointer", "static_pointer_cast", "reinterpret_pointer_cast"],
        "template < typename T , int Alignment = 0 > struct BufferPointer { uint64_t __address ; T Get ( ) const ; } ; \
        template < typename T , int Alignment = 0 , typename From , int Old > \
        BufferPointer < T , Alignment > static_pointer_cast ( BufferPointer < From , Old > pointer ) ; \
        template < typename T , int Alignment = 0 , typename From , int Old > \
        BufferPointer < T , Alignment > reinterpret_pointer_cast ( BufferPointer < From , Old > pointer ) ;",
    ),
    (
        &["ext_execution_mode"],
        "void ext_execution_mode ( uint mode ) ; \
        void ext_execution_mode ( uint mode , uint first ) ; \
        void ext_execution_mode ( uint mode , uint first , uint second ) ; \
        void ext_execution_mode ( uint mode , uint first , uint second , uint third ) ;",
    ),
    (
        &["ext_execution_mode_id"],
        "void ext_execution_mode_id ( uint mode ) ; \
        template < typename A > void ext_execution_mode_id ( uint mode , A first ) ; \
        template < typename A , typename B > void ext_execution_mode_id ( uint mode , A first , B second ) ; \
        template < typename A , typename B , typename C > \
        void ext_execution_mode_id ( uint mode , A first , B second , C third ) ;",
    ),
    (&["ext_result_id"], "template < typename T > using ext_result_id = T ;"),
    (&["integral_constant"], "template < typename T , T Value > struct integral_constant { } ;"),
    (&["Literal"], "template < typename T > struct Literal { } ;"),
    (&["SpirvType"], "template < uint Opcode , uint Size , uint Alignment > struct SpirvType ;"),
    (&["SpirvOpaqueType"], "template < uint Opcode > struct SpirvOpaqueType ;"),
    (&["ext_type"], "template < uint Id > struct ext_type ;"),
];

/// Those declarations that a program could name.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Standard {
    has_hit_object: bool,
    texts: Vec<&'static str>,
}

impl Standard {
    /// `is_named` tells whether the program has a word.
    pub fn named(is_named: impl Fn(&str) -> bool, options: &Options) -> Self {
        Self::new(&is_named, &is_named, options)
    }

    pub(super) fn new(
        is_named: &dyn Fn(&str) -> bool,
        is_wanted_of_vk: &dyn Fn(&str) -> bool,
        options: &Options,
    ) -> Self {
        let mut texts = Vec::new();
        if ["is_same", "true_type", "false_type"].into_iter().any(is_named) && is_named("std") {
            texts.push(STD);
        }
        if options.vulkan.is_some() && is_named("vk") {
            let wanted = VK.iter().filter(|member| member.0.iter().copied().any(is_wanted_of_vk));
            texts.extend(["namespace vk {"].into_iter().chain(wanted.map(|member| member.1)).chain(["}"]));
        }
        Standard { has_hit_object: is_named("HitObject") && is_named("dx"), texts }
    }
}

impl Parser<'_> {
    pub(super) fn standard_declarations(&mut self, standard: &Standard) -> Vec<DeclId> {
        if standard.has_hit_object {
            let members = self.scopes.create(ScopeKind::Namespace);
            self.scopes.declare(Scopes::GLOBAL, self.names.intern("dx"), Meaning::Namespace(members), false);
            self.scopes.declare(members, self.names.intern("HitObject"), Meaning::Type(None), false);
        }
        if standard.texts.is_empty() { Vec::new() } else { self.unplaced_declarations(&standard.texts) }
    }

    fn unplaced_declarations(&mut self, texts: &[&str]) -> Vec<DeclId> {
        let spellings = texts.iter().flat_map(|text| text.split(' '));
        let mut tokens: Vec<_> = spellings.map(|spelling| Token::unplaced(spelling, self.names)).collect();
        tokens.push(Token::END);
        self.words.extend(self.names.texts().skip(self.words.len()).map(Word::classify));
        let own =
            (std::mem::replace(&mut self.tokens, tokens), std::mem::replace(&mut self.version, HlslVersion::V2021));
        let pack_matrix = std::mem::take(&mut self.pack_matrix);
        self.seek(0);
        let declarations = self.declarations(Place::Namespace);
        ((self.tokens, self.version), self.pack_matrix) = (own, pack_matrix);
        self.seek(0);
        self.ast[declarations].to_vec()
    }
}
