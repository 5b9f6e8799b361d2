//! Writes builders: the generated ones, and the runtime's for policies and `cfn-init`.

use tropopause::{Map, Presence, Principal, ResourceTable, Setter, Table, Value};

use super::code::Code;
use super::functions::{entries, exactly};
use super::program::Importer;
use super::values::Typed;
use super::want::{Want, Written};

/// Whether the builder of `table` is complete with these properties.
pub(super) fn is_complete(table: &Table, properties: &Map) -> bool {
    let required = table.props.iter().filter(|prop| prop.presence() == Presence::Required);
    required.into_iter().all(|prop| properties.get(prop.name()).is_some())
}

/// A path of these keys, as `set` takes it.
pub(super) fn path(keys: &[&str]) -> Code {
    if keys.iter().any(|key| key.is_empty() || key.contains('.')) {
        return Code::array(keys.iter().map(|key| Code::string(key)).collect());
    }
    Code::string(&keys.join("."))
}

impl Importer {
    pub(super) fn property_type(
        &mut self,
        properties: &Map,
        resource: &'static ResourceTable,
        table: &'static Table,
    ) -> Option<Typed> {
        is_complete(table, properties).then(|| {
            let name = self.services.property_type(resource, table.name);
            let start = Code::call(&[&name, "new"], []);
            Typed::new(self.setters(start, properties, resource, table), name)
        })
    }

    /// Calls a setter of a generated builder for each property.
    pub(super) fn setters(
        &mut self,
        start: Code,
        properties: &Map,
        resource: &'static ResourceTable,
        table: &'static Table,
    ) -> Code {
        properties.iter().fold(start, |builder, (key, value)| {
            let Some((setter, want)) = self.members.setter(resource, table, key) else {
                return self.set(builder, key, value);
            };
            let argument = self.typed(value, &want);
            *if argument.is_escape { &mut self.count.untyped } else { &mut self.count.typed } += 1;
            builder.method(&setter, [argument.code])
        })
    }

    /// Sets a property that has no setter.
    fn set(&mut self, builder: Code, key: &str, value: &Value) -> Code {
        self.count.untyped += 1;
        builder.method("set", [path(&[key]), self.code(value, &Want::Json)])
    }

    /// A map that is plainly a policy document.
    pub(super) fn policy(&mut self, map: &Map) -> Option<Typed> {
        let has_effect = |statement: &Value| {
            let arms = statement.as_if().map(|(_, then, otherwise)| [then, otherwise]);
            arms.unwrap_or([statement; 2]).iter().any(|it| it.get("Effect").is_some())
        };
        let Want::Written(builder) = Want::named("PolicyDocument") else { return None };
        map.get("Statement")?.one_or_many().iter().any(has_effect).then_some(())?;
        self.trust_policy(map).or_else(|| self.written(map, builder))
    }

    fn trust_policy(&mut self, map: &Map) -> Option<Typed> {
        let [statement] = map.get("Statement")?.as_list()? else { return None };
        let [effect, principal, action] = exactly(statement, ["Effect", "Principal", "Action"])?;
        let [service] = exactly(principal, ["Service"])?;
        let fixed = [map.get("Version")?, effect, action].map(Value::as_str);
        (map.len() == 2 && fixed == ["2012-10-17", "Allow", "sts:AssumeRole"].map(Some)).then(
            || {
                let service = self.code(service, &Want::named("OneOrMany<String>"));
                Typed::new(Code::call(&["PolicyDocument", "trusting"], [service]), "PolicyDocument")
            },
        )
    }

    /// One of the runtime's builders.
    pub(super) fn written(&mut self, map: &Map, builder: &'static Written) -> Option<Typed> {
        let text = |key| map.get(key).and_then(Value::as_str);
        // The constructor, and the key that it has set already.
        let (constructor, done) = match builder.name() {
            "Statement" if text("Effect") == Some("Allow") => ("allow", Some("Effect")),
            "Statement" if text("Effect") == Some("Deny") => ("deny", Some("Effect")),
            "Statement" => map.get("Effect").map(|_| ("deny", None))?,
            "PolicyDocument" if text("Version") == Some("2012-10-17") => ("new", Some("Version")),
            "PolicyDocument" if map.get("Version").is_none() => ("unversioned", None),
            _ => ("new", None),
        };
        let mut code = Code::call(&[builder.0, &[constructor]].concat(), []);
        for (key, value) in map.iter().filter(|(key, _)| Some(*key) != done) {
            code = match self.calls(builder, key, value) {
                Some(calls) => {
                    calls.into_iter().fold(code, |code, (name, it)| code.method(name, it))
                }
                None => self.set(code, key, value),
            };
        }
        Some(Typed::new(code, builder.name()))
    }

    /// The calls that give one of the runtime's builders this key.
    fn calls(&mut self, builder: &Written, key: &str, value: &Value) -> Option<Vec<Call>> {
        if let Some(setter) = builder.1.iter().find(|setter| setter.key == key) {
            return self.setter_calls(setter, value);
        }
        match (builder.name(), key) {
            ("Statement", "Principal") => self.principal_calls("principal", value),
            ("Statement", "NotPrincipal") => self.principal_calls("not_principal", value),
            ("Statement", "Condition") => self.nested_calls("condition", value, &Want::Json),
            ("Config", "packages") => {
                self.nested_calls("package", value, &Want::named("OneOrMany<String>"))
            }
            ("Config", "services") => self.nested_calls("service", value, &Want::named("Service")),
            ("Init", _) => Some(vec![(
                "config",
                vec![Code::string(key), self.code(value, &Want::named("Config"))],
            )]),
            _ => None,
        }
    }

    pub(super) fn setter_calls(&mut self, setter: &Setter, value: &Value) -> Option<Vec<Call>> {
        let want = Want::named(setter.takes);
        if !setter.is_entry {
            return Some(vec![(setter.name, vec![self.code(value, &want)])]);
        }
        let call = |(name, value)| (setter.name, vec![Code::string(name), self.code(value, &want)]);
        Some(entries(value)?.iter().map(call).collect())
    }

    /// A call for each entry of each map in a map.
    fn nested_calls(
        &mut self,
        method: &'static str,
        value: &Value,
        want: &Want,
    ) -> Option<Vec<Call>> {
        let groups = entries(value)?.iter().map(|(outer, inner)| Some((outer, entries(inner)?)));
        let mut calls = Vec::new();
        for (outer, group) in groups.collect::<Option<Vec<_>>>()? {
            for (inner, value) in group.iter() {
                calls.push((
                    method,
                    vec![Code::string(outer), Code::string(inner), self.code(value, want)],
                ));
            }
        }
        Some(calls)
    }

    /// A call for each kind of principal.
    fn principal_calls(&mut self, method: &'static str, value: &Value) -> Option<Vec<Call>> {
        let Some(kinds) = entries(value).filter(|kinds| kinds.len() > 1) else {
            return Some(vec![(method, vec![self.code(value, &Want::Principal)])]);
        };
        let call = |entry: &tropopause::Entry| {
            Some((method, vec![self.principal(&Map { entries: vec![entry.clone()] })?.code]))
        };
        kinds.entries.iter().map(call).collect()
    }

    /// Principals of one kind.
    pub(super) fn principal(&mut self, kinds: &Map) -> Option<Typed> {
        let [kind] = &kinds.entries[..] else { return None };
        let (_, constructor) = Principal::KINDS.iter().find(|(key, _)| *key == kind.key)?;
        let names = self.code(&kind.value, &Want::named("OneOrMany<String>"));
        Some(Typed::new(Code::call(&["Principal", constructor], [names]), "Principal"))
    }
}

/// A method and its arguments.
pub(super) type Call = (&'static str, Vec<Code>);
