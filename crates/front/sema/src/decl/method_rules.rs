//! What only methods may be or have: operators, conversions and `const`.

use hlslc_hl as hl;
use hlslc_source::Code;
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast::{self, Modifiers};

use crate::{Checked, Checker};

/// How many parameters an operator may have, besides `this`.
fn parameter_counts(operator: &str) -> Option<std::ops::RangeInclusive<usize>> {
    Some(match operator {
        "()" => 0..=usize::MAX,
        "!" | "~" => 0..=0,
        "+" | "-" | "*" | "&" => 0..=1,
        "/" | "%" | "^" | "|" | "<" | ">" | "<=" | ">=" | "==" | "!=" | "&&" | "||" | "," | "[]" => 1..=1,
        _ => return None,
    })
}

impl Checker<'_> {
    pub(super) fn check_method_rules(
        &mut self,
        name: ast::Name,
        written: ast::Function,
        scope: hl::Scope,
    ) -> Checked<()> {
        let modifiers = self.ast[written.return_type].modifiers;
        let owner = if let hl::Scope::Struct(id) = scope { Some(&self.program.types[id]) } else { None };
        let is_method = owner.is_some() && !modifiers.contains(Modifiers::STATIC);
        let (code, message) = match owner {
            _ if written.is_const && !(is_method && self.since(HlslVersion::V2021)) => {
                (Code::MisplacedModifier, "'const' can follow only the parameters of a method, from HLSL 2021")
            }
            Some(_) if modifiers.contains(Modifiers::EXPORT) => {
                (Code::MisplacedModifier, "'export' is not valid on a method")
            }
            Some(owner) if owner.name == name.symbol && !written.is_conversion => {
                (Code::Redefinition, "a method cannot have the name of its struct")
            }
            _ => return self.check_operator(name, written, is_method),
        };
        self.fail(code, name.span, message)
    }

    fn check_operator(&mut self, name: ast::Name, written: ast::Function, is_method: bool) -> Checked<()> {
        let is_symbol = |rest: &&str| rest.starts_with(|first: char| first.is_ascii_punctuation() && first != '_');
        let operator = self.text(name.symbol).strip_prefix("operator").filter(is_symbol);
        let parameters = &self.ast[written.parameters];
        let problem = match operator.map(|symbol| (symbol, parameter_counts(symbol))) {
            None if !written.is_conversion => return Ok(()),
            _ if !self.since(HlslVersion::V2021) => "operator overloading needs HLSL 2021 or later".to_owned(),
            _ if !is_method => "an operator must be a method of a struct, and not a static one".to_owned(),
            None if !parameters.is_empty() => "a conversion takes no parameters".to_owned(),
            Some((symbol, None)) => format!("operator '{symbol}' cannot be overloaded"),
            Some((symbol, Some(counts))) if !counts.contains(&parameters.len()) => {
                format!("operator '{symbol}' cannot have {} operands", parameters.len() + 1)
            }
            Some((symbol, _)) if symbol != "()" && parameters.iter().any(|parameter| parameter.default.is_some()) => {
                format!("the operands of '{symbol}' cannot have defaults")
            }
            _ => return Ok(()),
        };
        self.fail(Code::OperatorOverload, name.span, problem)
    }
}
