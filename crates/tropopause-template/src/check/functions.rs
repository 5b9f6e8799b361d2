//! Intrinsic functions: their arguments, and whether what they yield fits their place.

use std::ops::RangeInclusive;

use tropopause_core::{Entry, FOR_EACH, Function, Hook, Map, Rule, Shape, Type, Value, View};

use super::fault::{Fault, Quote, describe, quoted};
use super::grammar::{self, ANY, TEXT, TEXTS, named};
use super::names::is_opaque;
use super::sections::EXPORT_NAME;
use super::yields::Form;
use super::{Checker, Scope, code, loops, walk};
use crate::Severity;
use crate::language::transforms::LANGUAGE_EXTENSIONS;

const LIST: Type = Type(Shape::List(&ANY), &[]);
const REGION: Type = Type(Shape::String, &[Rule::Hook(Hook(code::FUNCTION_ARGUMENTS, region))]);
const CIDR_ARGUMENTS: [Type; 3] = [
    Type(
        Shape::String,
        &[Rule::AnyOf(&[&[Rule::Format("ipv4-network")], &[Rule::Format("ipv6-network")]])],
    ),
    Type(Shape::Integer, &[Rule::Min(1.0), Rule::Max(256.0)]),
    Type(Shape::Integer, &[Rule::Min(1.0), Rule::Max(128.0)]),
];

impl<'a> Checker<'a> {
    /// Checks `call`, a call of `function` where a value of `ty` belongs.
    pub(super) fn call(
        &mut self,
        call: &'a Value,
        function: Function,
        argument: &'a Value,
        ty: Type,
    ) {
        if let Some(place) = self.forbids(function, ty) {
            let message = format!("`{}` cannot be used {place}", function.key());
            return self.report(Fault::new(call, code::MISPLACED_FUNCTION, message).unless_macro());
        }
        let before = self.faults.len();
        match function {
            Function::If => return self.choose(argument, ty),
            Function::Ref => self.reference(argument),
            Function::GetAtt => self.get_att(call, argument),
            Function::Sub => self.sub(argument),
            Function::FindInMap => self.find_in_map(argument),
            Function::Join => self.delimited(function, argument, TEXTS, "a delimiter and a list"),
            Function::Split => self.delimited(function, argument, TEXT, "a delimiter and a string"),
            Function::Select => self.select(argument, ty),
            Function::Cidr => {
                let expected = "an address range, a count and a number of bits";
                let given = self.arguments(function, argument, 2..=3, expected).unwrap_or_default();
                given.iter().zip(CIDR_ARGUMENTS).for_each(|(value, ty)| self.argument(value, ty));
            }
            Function::Base64 => self.argument(argument, TEXT),
            Function::GetAZs => self.argument(argument, REGION),
            Function::ImportValue => self.early_argument(argument, TEXT, "the name of an import"),
            Function::GetStackOutput => self.argument(argument, named("Fn::GetStackOutput")),
            Function::Transform => self.argument(argument, named("a transform")),
            Function::Length => self.extension(call, function, argument, LIST),
            Function::ToJsonString => {
                const JSON: Type = Type(Shape::Either(&[LIST, Type(Shape::Map(&ANY), &[])]), &[]);
                self.extension(call, function, argument, JSON);
            }
            _ => self.argument(argument, ANY),
        }
        if self.faults[before..].iter().all(|fault| fault.severity == Severity::Warning) {
            self.result(call, ty);
        }
    }

    /// The present place, if `function` cannot stand in it.
    fn forbids(&self, function: Function, ty: Type) -> Option<String> {
        use Function as F;
        match (function, self.scope.early) {
            (F::Transform, _) => None,
            _ if self.scope.is_constant => {
                Some("here, where CloudFormation evaluates nothing".into())
            }
            (F::ImportValue | F::GetStackOutput, Some(place)) if place != EXPORT_NAME => {
                Some(format!("in {place}"))
            }
            (F::And | F::Or | F::Not | F::Equals, None) if !matches!(ty.shape(), Shape::Any) => {
                (!self.names.has_language_extensions).then(|| "outside of a condition".into())
            }
            (
                F::Contains
                | F::EachMemberEquals
                | F::EachMemberIn
                | F::RefAll
                | F::ValueOf
                | F::ValueOfAll,
                _,
            ) => (!self.scope.is_rule).then(|| "outside of a rule".into()),
            _ => None,
        }
    }

    /// Checks what `call` yields against `ty`.
    fn result(&mut self, call: &'a Value, ty: Type) {
        if matches!(ty, Type(Shape::Any, [])) {
            return;
        }
        let form = self.names.yields(call).form;
        if !form.fits(ty.shape()) {
            let fault = Fault::expected(call, code::WRONG_TYPE, &walk::noun(ty.shape()));
            let quote = Quote::Found(format!("{}, which is {}", describe(call), form.noun()));
            return self.report_misfit(Fault { quote, ..fault }.unless_macro());
        }
        let before = self.faults.len();
        self.rules(call, ty);
        match ty.shape() {
            _ if self.faults.len() > before => {}
            // What is known of a list's items is their format.
            Shape::List(item) if form == Form::List => {
                self.rules(call, Type(Shape::Any, formats_of(item)))
            }
            Shape::Either(types) => self.result_in_either(call, form, types),
            _ => {}
        }
    }

    /// Reports what the first of `types` objects to `call`, if each of them objects.
    fn result_in_either(&mut self, call: &'a Value, form: Form, types: &[Type]) {
        let mut objections = None;
        // Beside a string, SAM's schemas have an object only to let functions in.
        for ty in
            types.iter().filter(|it| form.fits(it.shape()) && !matches!(it.shape(), Shape::Object))
        {
            let before = self.faults.len();
            self.result(call, *ty);
            if self.faults.len() == before {
                return;
            }
            objections.get_or_insert(self.faults.split_off(before));
        }
        self.faults.extend(objections.unwrap_or_default());
    }

    /// Checks a function's argument.
    pub(super) fn argument(&mut self, argument: &'a Value, ty: Type) {
        let scope = self.scope.described_by(&grammar::LANGUAGE, code::FUNCTION_ARGUMENTS);
        self.within(Scope { severity: Severity::Error, ..scope }, argument, ty);
    }

    /// Checks an argument that is evaluated before any resource exists.
    pub(super) fn early_argument(&mut self, argument: &'a Value, ty: Type, place: &'static str) {
        let outer = self.scope.early.replace(place);
        self.argument(argument, ty);
        self.scope.early = outer;
    }

    /// The arguments of `function`, if they are a list of the right length.
    pub(super) fn arguments(
        &mut self,
        function: Function,
        arguments: &'a Value,
        count: RangeInclusive<usize>,
        expected: &str,
    ) -> Option<&'a [Value]> {
        let list = arguments.as_list().filter(|list| count.contains(&list.len()));
        if list.is_none() && !is_opaque(arguments) {
            let message = format!("`{}` takes a list of {expected}", function.key());
            let found = match arguments.as_list() {
                Some(list) => format!("a list of {}", list.len()),
                None => describe(arguments),
            };
            let fault = Fault::new(arguments, code::FUNCTION_ARGUMENTS, message);
            self.report(Fault { quote: Quote::Found(found), ..fault });
        }
        list
    }

    /// Checks each arm of a `Fn::If` as a value of `ty`, under its condition.
    fn choose(&mut self, arguments: &'a Value, ty: Type) {
        let expected = "a condition's name and two values";
        let Some([name, then, otherwise]) =
            self.arguments(Function::If, arguments, 3..=3, expected)
        else {
            return;
        };
        let Some(condition) = self.condition_named(name) else {
            self.value(then, ty);
            return self.value(otherwise, ty);
        };
        let is_dead = [true, false]
            .map(|holds| self.logic.is_possible(&self.guards, (condition, holds)) == Some(false));
        for (arm, holds, is_unreachable) in
            [(then, true, is_dead == [true, false]), (otherwise, false, is_dead == [false, true])]
        {
            // CloudFormation resolves the names in an arm that it never takes, but nothing more.
            self.guards.push((condition, holds));
            self.value(arm, if is_unreachable { ANY } else { ty });
            self.guards.pop();
        }
    }

    fn delimited(&mut self, function: Function, arguments: &'a Value, ty: Type, expected: &str) {
        let Some([delimiter, value]) = self.arguments(function, arguments, 2..=2, expected) else {
            return;
        };
        let is_constant = !self.names.has_language_extensions;
        let outer = std::mem::replace(&mut self.scope.is_constant, is_constant);
        self.argument(delimiter, TEXT);
        self.scope.is_constant = outer;
        self.argument(value, ty);
    }

    fn select(&mut self, arguments: &'a Value, ty: Type) {
        let expected = "an index and a list";
        let Some([index, list]) = self.arguments(Function::Select, arguments, 2..=2, expected)
        else {
            return;
        };
        self.argument(index, Type(Shape::Integer, &[Rule::Min(0.0)]));
        let position = index.as_integer().and_then(|index| usize::try_from(index).ok());
        let (Some(items), Some(position)) = (list.as_list(), position) else {
            return self.argument(list, LIST);
        };
        if position >= items.len() {
            let expected = format!("an index below {}, the length of the list", items.len());
            self.report(Fault::expected(index, code::FUNCTION_ARGUMENTS, &expected));
        }
        let is_plain = items.iter().all(|item| item.as_if().is_none() && !item.is_no_value());
        for (index, item) in items.iter().enumerate() {
            self.value(item, if index == position && is_plain { ty } else { ANY });
        }
    }

    fn extension(&mut self, call: &Value, function: Function, argument: &'a Value, ty: Type) {
        self.needs_extensions(call, &quoted(function.key()));
        self.argument(argument, ty);
    }

    pub(super) fn needs_extensions(&mut self, at: &Value, what: &str) {
        self.needs_transform(at, what, LANGUAGE_EXTENSIONS, self.names.has_language_extensions);
    }

    /// Checks a macro call among other entries, or what is left of a loop.
    pub(super) fn expansion(&mut self, entry: &'a Entry) {
        if !entry.key.starts_with(FOR_EACH) {
            const CALLS: Type = Type(Shape::List(&named("a transform")), &[]);
            let ty = if entry.value.as_list().is_some() { CALLS } else { named("a transform") };
            let outer = std::mem::replace(&mut self.scope.is_constant, false);
            self.argument(&entry.value, ty);
            self.scope.is_constant = outer;
            return;
        }
        self.needs_extensions(&entry.value, "`Fn::ForEach`");
        match loops::parts(&entry.value) {
            Some((_, collection, _)) => {
                self.early_argument(collection, TEXTS, "the collection of a loop");
            }
            None => {
                let message = "`Fn::ForEach` takes a list of a name, a collection and a map";
                self.report(Fault::new(&entry.value, code::FUNCTION_ARGUMENTS, message));
            }
        }
    }

    /// Reports `map` if it looks like the call of a function that does not exist.
    pub(super) fn is_unknown_function(&mut self, map: &'a Map) -> bool {
        let [entry] = map.entries.as_slice() else { return false };
        if !entry.key.starts_with("Fn::") || super::names::is_expansion(&entry.key) {
            return false;
        }
        let mut functions = Function::ALL.iter().map(|function| function.key());
        let nearest = match &*entry.key {
            "Fn::Ref" => Some("Ref"),
            key => self.nearest(key, &mut functions),
        };
        let message = format!("{} is not a function", quoted(&entry.key));
        let fault = Fault::new(&entry.value, code::UNKNOWN_FUNCTION, message);
        self.report(fault.on_key().suggest(nearest).unless_macro());
        true
    }
}

/// Regions come and go, but their names keep one form.
fn region(name: View<'_>) {
    let is_region =
        |text: &str| text.rsplit_once('-').is_some_and(|(_, number)| number.parse::<u8>().is_ok());
    if name.text().is_some_and(|text| !matches!(text, "" | "AWS::Region") && !is_region(text)) {
        name.fail("expected a region such as `eu-west-1`, or an empty string");
    }
}

/// The rule of `ty` that gives its format, if there is one.
fn formats_of(ty: &Type) -> &'static [Rule] {
    let format = ty.rules().iter().find(|rule| matches!(rule, Rule::Format(_) | Rule::AnyOf(_)));
    format.map(std::slice::from_ref).unwrap_or_default()
}
