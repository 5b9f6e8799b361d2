//! Tagging every resource of a template, each in the shape that it takes.

use tropopause_core::{
    Data, FOR_EACH, Function, IntoValue, Map, MapOf, Origin, Path, ResourceTable, Shape, Value,
};

use super::template::mistaken_call;
use crate::{Finding, Severity, Template};

/// How a type of resource holds its tags.
#[derive(Clone, Copy)]
enum Form {
    Map,
    /// A list of pairs: what it calls the key and the value, and whether a pair must also say
    /// `PropagateAtLaunch`.
    List(&'static str, &'static str, bool),
}

const PROPAGATE: &str = "PropagateAtLaunch";

impl Template {
    /// Tags every resource that takes tags, those that are added later too. A resource's own tag of
    /// the same key wins, as does that of an earlier call. An autoscaling group passes these tags on to its instances.
    #[track_caller]
    pub fn tag_all(&mut self, tags: impl IntoValue<MapOf<String>>) {
        let mut tags = tags.into_value();
        self.adopt(&mut tags);
        let Some(tags) = tags.as_map().filter(|map| tags.function().is_none() && !map.may_grow())
        else {
            let message = "`tag_all` takes keys and values, such as `[(\"Team\", \"data\")]`";
            return self.refuse(Path::default(), message.into());
        };
        // The resources that are here have the tags of earlier calls, so they get only the new ones.
        let mut earlier = std::mem::take(&mut self.common_tags);
        for (key, value) in tags.iter().filter(|(key, _)| earlier.get(key).is_none()) {
            self.common_tags.insert(key.to_owned().into(), value.clone().at(Origin::caller()));
        }
        let path = ["Resources".to_owned()];
        let mut resources = self.root.get_path_mut(&path).map(std::mem::take).unwrap_or_default();
        self.tag_resources(&mut resources);
        if let Some(place) = self.root.get_path_mut(&path) {
            *place = resources;
        }
        earlier.entries.append(&mut self.common_tags.entries);
        self.common_tags = earlier;
    }

    #[track_caller]
    fn tag_resources(&mut self, resources: &mut Value) {
        for entry in resources.as_map_mut().into_iter().flat_map(|map| &mut map.entries) {
            match &mut entry.value.data {
                Data::List(parts) if entry.key.starts_with(FOR_EACH) && parts.len() == 3 => {
                    self.tag_resources(&mut parts[2]);
                }
                _ => self.tag_resource(&entry.key, &mut entry.value),
            }
        }
    }

    /// Gives one resource the common tags that it lacks.
    #[track_caller]
    pub(super) fn tag_resource(&mut self, logical_id: &str, resource: &mut Value) {
        if self.common_tags.is_empty() {
            return;
        }
        let table = resource.get("Type").and_then(|name| self.table(name.as_str()?));
        let Some((table, property)) = table.and_then(|it| Some((it, it.table.prop(it.tags?)?)))
        else {
            return;
        };
        let mut keys = vec!["Properties", property.name()];
        let Some(form) = form_of(table, property.ty().shape(), &mut keys) else { return };
        let tagged =
            change_at(resource, &keys, &mut |tags| add_tags(tags, &self.common_tags, form));
        let path = || Path::from(["Resources", logical_id, "Properties", property.name()]);
        if !tagged && !self.noted.iter().any(|it| it.code == UNTAGGED && it.path == path()) {
            let message = "`tag_all` cannot add to tags that are a string or a function".into();
            let fault = mistaken_call(path(), message);
            self.noted.push(Finding { severity: Severity::Warning, code: UNTAGGED, ..fault });
        }
    }
}

const UNTAGGED: &str = "untagged-resource";

/// How a property of `shape` holds tags. Where that is inside a wrapper, such as CloudFront's
/// `Items`, its key is added to `keys`.
fn form_of(table: &ResourceTable, shape: Shape, keys: &mut Vec<&'static str>) -> Option<Form> {
    match shape {
        Shape::Map(_) | Shape::Object | Shape::Any => Some(Form::Map),
        Shape::List(item) => match item.shape() {
            Shape::Struct(name) => {
                let pair = table.property_type(name)?;
                let (key, value) = pair.tag_fields()?;
                Some(Form::List(key, value, pair.prop(PROPAGATE).is_some()))
            }
            Shape::Object | Shape::Any => Some(Form::List("Key", "Value", false)),
            _ => None,
        },
        Shape::Either(types) => types.iter().find_map(|ty| form_of(table, ty.shape(), keys)),
        Shape::Struct(name) => {
            let [only] = table.property_type(name)?.props else { return None };
            let Shape::List(_) = only.ty().shape() else { return None };
            form_of(table, only.ty().shape(), keys).inspect(|_| keys.push(only.name()))
        }
        _ => None,
    }
}

/// Calls `change` on what `keys` lead to, through every `Fn::If`, and makes what is missing on the
/// way. Says whether all of it could be changed.
fn change_at(
    value: &mut Value,
    keys: &[&'static str],
    change: &mut dyn FnMut(&mut Value) -> bool,
) -> bool {
    in_each_arm(value, &mut |value| {
        let Some((key, rest)) = keys.split_first() else { return change(value) };
        if value.data == Data::Null {
            value.data = Data::Map(Map::new());
        }
        value.as_map_mut().is_some_and(|map| change_at(place(map, key), rest, change))
    })
}

/// The value under `key`, which starts as `null` if it is missing.
fn place<'a>(map: &'a mut Map, key: &'static str) -> &'a mut Value {
    let index = map.position(key).unwrap_or_else(|| {
        map.push(key.into(), Value::default());
        map.len() - 1
    });
    &mut map.entries[index].value
}

/// Calls `change` on `value`, or on each arm if it is `Fn::If`, with `null` for `AWS::NoValue`.
/// Says whether all of them could be changed.
fn in_each_arm(value: &mut Value, change: &mut dyn FnMut(&mut Value) -> bool) -> bool {
    if value.is_no_value() {
        value.data = Data::Null;
    }
    if value.function().is_none() {
        return change(value);
    }
    let call = value.as_map_mut().and_then(|call| call.get_mut(Function::If.key()));
    match call.map(|arguments| &mut arguments.data) {
        Some(Data::List(arguments)) if arguments.len() == 3 => {
            in_each_arm(&mut arguments[1], change) & in_each_arm(&mut arguments[2], change)
        }
        _ => false,
    }
}

/// Adds what `own` lacks of `common`. Where a type takes both forms, the one that is there stays.
fn add_tags(own: &mut Value, common: &Map, form: Form) -> bool {
    if own.data == Data::Null {
        own.data = match form {
            Form::Map => Data::Map(Map::new()),
            Form::List(..) => Data::List(Vec::new()),
        };
    }
    for entry in &common.entries {
        match (&mut own.data, form) {
            (Data::Map(own), _) if own.get(&entry.key).is_some() => {}
            (Data::Map(own), _) => own.entries.push(entry.clone()),
            (Data::List(own), Form::Map) => own.extend(pair(own, entry, ("Key", "Value", false))),
            (Data::List(own), Form::List(key, value, propagates)) => {
                own.extend(pair(own, entry, (key, value, propagates)));
            }
            _ => return false,
        }
    }
    true
}

/// The item that gives the list `own` this tag wherever it has none of the key.
fn pair(
    own: &[Value],
    tag: &tropopause_core::Entry,
    (key, value, propagates): (&'static str, &'static str, bool),
) -> Option<Value> {
    let mut item = Map::new();
    item.push(key.into(), Value::string(tag.key.clone()));
    item.push(value.into(), tag.value.clone());
    if propagates {
        item.push(PROPAGATE.into(), Data::Bool(true).into());
    }
    let item = Value::from(item).at(tag.origin);
    own.iter().try_fold(item, |item, own| unless_present(item, own, key, &tag.key))
}

/// `item`, made to vanish under the conditions in which `own` is a tag with this key.
fn unless_present(item: Value, own: &Value, field: &str, key: &str) -> Option<Value> {
    let Some((condition, then, otherwise)) = own.as_if() else {
        return (own.get(field).and_then(Value::as_text) != Some(key)).then_some(item);
    };
    let arms = [then, otherwise].map(|arm| unless_present(item.clone(), arm, field, key));
    if arms[0] == arms[1] {
        return arms.into_iter().next().flatten();
    }
    let [then, otherwise] = arms.map(|arm| arm.unwrap_or_else(Value::no_value));
    Some(Function::If.call_with(vec![Value::string(condition.to_owned()), then, otherwise]))
}
