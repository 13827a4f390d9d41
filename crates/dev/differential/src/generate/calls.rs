//! Calls: as statements, whose arguments may overlap anything, and as operands.

use super::Generator;
use super::effects::Effect;
use super::expression::convert;
use super::functions::{Direction, Function};
use super::place::{Place, Storage};
use super::types::{Numeric, Shape, Type};
use crate::template::either;

const CALL_ATTEMPTS: usize = 4;

impl Generator {
    /// A function that is cheap enough to call here.
    fn callee(&mut self) -> Option<Function> {
        let function = self.random.choice(&self.functions)?.clone();
        self.frame.afford(function.cost).then_some(function)
    }

    /// A place to pass. Without one that fits, `setup` declares a variable.
    fn argument(&mut self, ty: &Type, is_written: bool, setup: &mut String) -> Place {
        // Unsigned numbers convert both ways without leaving their range.
        let as_unsigned = |ty: &Type| ty.numeric().filter(|ty| ty.base.is_unsigned()).map(|ty| ty.shape);
        let converted = as_unsigned(ty).filter(|_| self.one_in(4));
        let fits = |found: &Type| found == ty || converted.is_some() && as_unsigned(found) == converted;
        let found = self.find_place(0, |variable| variable.is_writable() || !is_written, fits);
        found.unwrap_or_else(|| {
            let name = self.fresh_name("v");
            *setup += &self.initialise(&name, ty);
            self.add_variable(&name, ty.clone(), Storage::Local)
        })
    }

    /// The plain spelling writes out the copies that the language makes of the arguments, from the right.
    pub(super) fn call_statement(&mut self) -> Option<String> {
        let function = self.callee()?;
        let (mut setup, mut copies_in, mut copies_out) = (String::new(), String::new(), String::new());
        let object = match &function.owner {
            Some(owner) if self.frame.owner.as_ref().is_some_and(|this| this.is_a(owner)) => "this".to_owned(),
            Some(owner) => match self.find_place(0, Place::is_writable, |ty| ty.is_a(owner)) {
                Some(place) => place.text,
                None => self.argument(&Type::Struct(owner.clone()), true, &mut setup).text,
            },
            None => String::new(),
        };
        let (mut arguments, mut copies, mut may_lend) = (Vec::new(), Vec::new(), false);
        for parameter in &function.parameters {
            let (copy, is_written) = (self.fresh_name("a"), parameter.direction != Direction::In);
            let argument = match (&parameter.ty, &parameter.default) {
                (_, Some(default)) if self.one_in(2) => {
                    copies.push(default.clone());
                    break;
                }
                (Type::Numeric(numeric), _) if !is_written => self.expression(*numeric, 1),
                (ty, _) => {
                    let place = self.argument(ty, is_written, &mut setup);
                    may_lend |= is_written && matches!(place.storage, Storage::Shared | Storage::Member);
                    place.text
                }
            };
            copies_in.insert_str(0, &format!("{} = {argument};\n", parameter.ty.declare(&copy)));
            if is_written {
                copies_out += &format!("{argument} = {copy};\n");
            }
            arguments.push(argument);
            copies.push(copy);
        }
        let result = function.result.as_ref().map_or(String::new(), |result| {
            let name = self.fresh_name("v");
            self.add_variable(&name, result.clone(), Storage::Local);
            format!("{} = ", result.declare(&name))
        });
        let call = |arguments: &[String]| format!("{result}{};\n", function.call(&object, arguments));
        let (plain, mut full) = (format!("{copies_in}{}{copies_out}", call(&copies)), call(&arguments));
        // For SPIR-V, shared memory is passed by reference.
        if may_lend {
            full = format!("#ifdef __spirv__\n{plain}#else\n{full}#endif\n");
        }
        Some(setup + &either(&plain, &full))
    }

    /// A call as an operand, which is given `target` to write unless it can reach it by itself.
    pub(super) fn call_effect(&mut self, target: Option<&Place>) -> Option<Effect> {
        let writes_target = |effect: &Effect| {
            target.is_none_or(|target| target.storage != Storage::Local || effect.roots.contains(&target.root))
        };
        (0..CALL_ATTEMPTS).find_map(|_| self.separate_call().filter(writes_target))
    }

    /// A call none of whose written arguments overlaps another, or anything that the function sees.
    fn separate_call(&mut self) -> Option<Effect> {
        let function = self.callee()?;
        let mut roots = Vec::new();
        let mut object = String::new();
        if let Some(owner) = &function.owner {
            let place = self.find_place(0, Place::is_writable, |ty| ty.is_a(owner))?;
            object = place.text;
            roots.push(place.root);
        }
        let is_free = |variable: &Place, roots: &[String]| {
            matches!(variable.storage, Storage::Local | Storage::Constant) && !roots.contains(&variable.root)
        };
        let mut arguments = vec![String::new(); function.parameters.len()];
        for (argument, parameter) in arguments.iter_mut().zip(&function.parameters) {
            if parameter.direction != Direction::In {
                let may_use = |variable: &Place| variable.is_writable() && is_free(variable, &roots);
                let place = self.seeing(may_use, |this| this.find_place(0, |_| true, |ty| *ty == parameter.ty))?;
                *argument = place.text;
                roots.push(place.root);
            }
        }
        for (argument, parameter) in arguments.iter_mut().zip(&function.parameters) {
            if parameter.direction == Direction::In {
                *argument = self.seeing(|variable| is_free(variable, &roots), |this| this.operand(&parameter.ty))?;
            }
        }
        let call = function.call(&object, &arguments);
        let result = function.result.map(|ty| Place::new(&call, ty, Storage::Constant));
        let read = |this: &mut Self| this.read(result.as_ref()?, Shape::Scalar, 0);
        let text = match self.seeing(|_| false, read) {
            Some((text, ty)) => convert(&text, ty.base, Numeric::UINT),
            None => format!("({call}, 1u)"),
        };
        Some(Effect { text, roots, reaches_far: true })
    }

    /// A value of any type, without declaring anything.
    fn operand(&mut self, ty: &Type) -> Option<String> {
        match ty {
            Type::Numeric(numeric) => Some(self.value(*numeric)),
            _ => {
                let found = self.find_place(1, |_| true, |found| found == ty).map(|place| place.text);
                found.or_else(|| Some(format!("({})0", ty.name()?)))
            }
        }
    }
}
