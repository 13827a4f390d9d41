//! Side effects in any operand position.
//!
//! An expression has at most one effect on variables, and its other operands cannot see what that may write, so the
//! order of evaluation does not matter. It may also have any number of ticks, which only count, unless the program is
//! meant to tell their order.

use super::expression::convert;
use super::notes::digest;
use super::place::{Place, Storage};
use super::types::{Base, Numeric, Shape, Type};
use super::{Feature, Generator};
use crate::template::removable;

const WAVE_FORMS: &[&str] = &[
    "WaveActiveSum(#)",
    "WavePrefixSum(#)",
    "WaveActiveMax(#)",
    "WaveActiveBitXor(#)",
    "WaveReadLaneFirst(#)",
    "WaveActiveBallot(# % 2).x",
    "WaveActiveCountBits(# % 2)",
    "WaveActiveBallot(true).x",
    "uint(WaveIsFirstLane())",
];

/// A `uint` expression that writes to variables.
pub(super) struct Effect {
    pub text: String,
    /// The variables that it names to write.
    pub roots: Vec<String>,
    /// Whether it may also write anything that is not local.
    pub reaches_far: bool,
}

impl Effect {
    fn spares(&self, variable: &Place) -> bool {
        let is_in_reach = self.reaches_far && !matches!(variable.storage, Storage::Local | Storage::Constant);
        !is_in_reach && !self.roots.contains(&variable.root)
    }
}

impl Generator {
    pub(super) fn tick(&mut self) -> String {
        format!("tick({})", self.random.u32(1..100))
    }

    /// A `uint` that depends on which lanes are active.
    pub(super) fn wave_operation(&mut self) -> String {
        let form = self.pick(WAVE_FORMS);
        self.expand(form, |this, letter| (letter == '#').then(|| this.expression(Numeric::UINT, 0)))
    }

    /// Sometimes the waiting effect, a tick or a wave operation, as an operand of any type.
    pub(super) fn effect_operand(&mut self, ty: Numeric, depth: usize) -> Option<String> {
        let effect = match self.pending_effect.is_some() && self.one_in(3) {
            _ if self.is_constant => return None,
            true => self.pending_effect.take()?,
            false if self.sometimes(Feature::Effects, 10) => self.tick(),
            false if self.sometimes(Feature::Waves, 16) => self.wave_operation(),
            false => return None,
        };
        if self.one_in(4) {
            return Some(format!("({effect}, {})", self.expression(ty, depth.saturating_sub(1))));
        }
        let scalar = convert(&effect, Base::Uint, ty.base.scalar());
        Some(if ty.shape == Shape::Scalar { scalar } else { format!("(({ty}){scalar})") })
    }

    /// An effect on `target`, or on anything.
    fn effect(&mut self, target: Option<&Place>) -> Option<Effect> {
        if !self.one_in(3)
            && let Some(call) = self.call_effect(target)
        {
            return Some(call);
        }
        let may_use = |variable: &Place| variable.is_writable() && target.is_none_or(|it| it.root == variable.root);
        let place = self.find_place(0, may_use, |ty| ty.numeric().is_some())?;
        let ty = place.ty.numeric()?;
        let root = place.root.clone();
        let update = self.seeing(|variable| variable.root != root, |this| this.update(&place, ty));
        let scalar = if ty.shape == Shape::Scalar { String::new() } else { self.any_swizzle(ty.shape, 1) };
        let text = convert(&format!("({update}){scalar}"), ty.base, Numeric::UINT);
        Some(Effect { text, roots: vec![root], reaches_far: place.storage != Storage::Local })
    }

    /// Lets one operand of what `make` generates have an effect.
    pub(super) fn with_effect<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let odds = if self.has(Feature::Effects) { 2 } else { 8 };
        let Some(effect) = self.one_in(odds).then(|| self.effect(None)).flatten() else { return make(self) };
        self.pending_effect = Some(effect.text.clone());
        let made = self.seeing(|variable| effect.spares(variable), make);
        self.pending_effect = None;
        made
    }

    /// Declares a copy of an aggregate, and gives a `uint` that changes the one or the other and then reads the rest.
    pub(super) fn snapshot(&mut self) -> Option<(String, String)> {
        let is_large = |ty: &Type| ty.scalar_count() > 1;
        let original = self.variable(|variable| variable.is_writable() && is_large(&variable.ty))?;
        let name = self.fresh_name("v");
        let declaration = format!("{} = {};\n", original.ty.declare(&name), original.text);
        let copy = self.add_variable(&name, original.ty.clone(), Storage::Local);
        let (changed, kept) = if self.one_in(4) { (&copy, &original) } else { (&original, &copy) };
        let effect = self.effect(Some(changed)).filter(|effect| effect.spares(kept));
        self.variables.pop();
        let form = self.pick(&["(E + R)", "(E, R)", "(R - E)", "max(R, E & 1)"]);
        let (effect, rest) = (effect?.text, digest(&kept.text, &kept.ty));
        let value = self.expand(form, |_, letter| match letter {
            'E' => Some(effect.clone()),
            'R' => Some(rest.clone()),
            _ => None,
        });
        Some((declaration, value))
    }

    /// A condition, any part of which may have an effect.
    pub(super) fn condition(&mut self) -> String {
        self.with_effect(|this| {
            let first = this.expression(Numeric::BOOL, 1);
            if !this.one_in(3) {
                return first;
            }
            first + &removable(&format!(" {} {}", this.pick(&["&&", "||"]), this.expression(Numeric::BOOL, 1)))
        })
    }
}
