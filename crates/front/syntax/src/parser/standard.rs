//! What DXC declares for every program. It is parsed only if the program could name it.

use hlslc_preprocess::Token;
use hlslc_spec::HlslVersion;

use super::Parser;
use super::declaration::Place;
use crate::ast::DeclId;
use crate::scopes::{Meaning, ScopeKind, Scopes};
use crate::words::Word;

/// With a blank between any two tokens.
const STD: &str = "namespace std { \
    struct true_type { static const bool value = true ; } ; \
    struct false_type { static const bool value = false ; } ; \
    template < typename T , typename U > struct is_same : false_type { } ; \
    template < typename T > struct is_same < T , T > : true_type { } ; }";

impl Parser<'_> {
    pub(super) fn standard_declarations(&mut self) -> Vec<DeclId> {
        if let (Some(namespace), Some(member)) = (self.names.find("dx"), self.names.find("HitObject")) {
            let members = self.scopes.create(ScopeKind::Namespace);
            self.scopes.declare(Scopes::GLOBAL, namespace, Meaning::Namespace(members), false);
            self.scopes.declare(members, member, Meaning::Type(None), false);
        }
        let is_named = |name| self.names.find(name).is_some();
        if !is_named("std") || !["is_same", "true_type", "false_type"].into_iter().any(is_named) {
            return Vec::new();
        }
        let mut tokens: Vec<_> = STD.split(' ').map(|spelling| Token::unplaced(spelling, self.names)).collect();
        tokens.push(Token::END);
        self.words.extend(self.names.texts().skip(self.words.len()).map(Word::classify));
        let own =
            (std::mem::replace(&mut self.tokens, tokens), std::mem::replace(&mut self.version, HlslVersion::V2021));
        self.seek(0);
        let declarations = self.declarations(Place::Namespace);
        (self.tokens, self.version) = own;
        self.seek(0);
        self.ast[declarations].to_vec()
    }
}
