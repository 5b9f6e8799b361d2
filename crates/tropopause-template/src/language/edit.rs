//! Reading and changing what is in a template already, whether it was built or read.

use tropopause_core::{
    AWSObject, Catalog, Data, Handle, IntoValue, Json, Map, Mark, Object, Origin, Path,
    ResourceTable, Value,
};

use super::resource::into_object;
use super::template::{SECTIONS, mistaken_call};
use crate::{Error, Finding, Names, Report, Resource, Template};

impl Template {
    /// Checks and tags untyped resources with the tables of `catalog`, such as `CATALOG`.
    pub fn use_catalog(&mut self, catalog: Catalog) {
        self.catalog = catalog;
    }

    /// The value at a path from the top: `t.get("Resources.Queue.Properties.QueueName")`.
    pub fn get(&self, path: impl Into<Path>) -> Option<&Value> {
        self.root.get_path(&path.into().0)
    }

    /// Sets the value at a path from the top, and makes what is missing on the way.
    #[track_caller]
    pub fn set(&mut self, path: impl Into<Path>, value: impl IntoValue<Json>) {
        self.set_value(path.into(), value.into_value());
    }

    /// Sets a value that is newer than the tables, or that they wrongly refuse.
    #[track_caller]
    pub fn set_unchecked(&mut self, path: impl Into<Path>, value: impl IntoValue<Json>) {
        self.set_value(path.into(), value.into_value().unchecked());
    }

    #[track_caller]
    fn set_value(&mut self, path: Path, mut value: Value) {
        self.adopt(&mut value);
        let section = SECTIONS.iter().find(|name| path.0.first().is_some_and(|it| it == *name));
        if let Some(section) = section.filter(|_| value.mark != Mark::Omitted) {
            self.section(section);
        }
        if let Err(cause) = self.root.set_path(&path.0, value.at(Origin::caller())) {
            let message = format!("cannot set `{path}`: {cause}");
            self.refuse(path, message);
        }
    }

    /// Takes out the value at a path from the top: a property, a resource, a whole section.
    pub fn unset(&mut self, path: impl Into<Path>) -> Option<Value> {
        self.root.unset_path(&path.into().0)
    }

    /// A handle to a resource that is in the template.
    ///
    /// # Errors
    /// There is no such resource, or its type is not `R`.
    #[track_caller]
    pub fn handle<R: AWSObject>(&mut self, logical_id: &str) -> Result<Handle<R>, Error> {
        self.find(logical_id, R::table()).map_err(|fault| self.error(*fault))?;
        Ok(self.declare(logical_id).into())
    }

    /// A copy of a resource as its builder, with all that the builder has no setter for.
    /// [`replace`](Self::replace) puts it back.
    ///
    /// # Errors
    /// There is no such resource, or its type is not `R`.
    #[track_caller]
    pub fn resource<R: AWSObject>(&self, resource: impl Names<Resource>) -> Result<R, Error> {
        let mut name = resource.to_name();
        self.follow_rename(&mut name);
        let found = self.own_name(&name).and_then(|id| self.find(id, R::table()));
        Ok(R::from_object(disassemble(found.map_err(|fault| self.error(*fault))?, R::table())))
    }

    /// Puts a resource in the place of one that is in the template.
    #[track_caller]
    pub fn replace<R: AWSObject>(&mut self, old: impl Names<Resource>, resource: R) {
        let logical_id = self.present_name(old.to_name());
        self.replace_object(&logical_id, into_object(resource), R::table());
    }

    /// Changes a resource after it was added: `t.edit(&queue, |queue| queue.delay_seconds(5))`.
    #[track_caller]
    pub fn edit<R: AWSObject>(&mut self, resource: &Handle<R>, change: impl FnOnce(R) -> R) {
        match self.resource::<R>(resource) {
            Ok(builder) => self.replace(resource, change(builder)),
            Err(Error(report)) => self.noted.extend(report.findings),
        }
    }

    #[track_caller]
    fn replace_object(&mut self, id: &str, object: Object, table: Option<&'static ResourceTable>) {
        let old = match self.find(id, None) {
            Ok(old) => old.clone(),
            Err(fault) => return self.noted.push(*fault),
        };
        let mut new = self.assemble(object, table);
        self.adopt(&mut new);
        self.tag_resource(id, &mut new);
        if let Some(new) = new.as_map_mut() {
            // An empty `Properties` stays where the author wrote one, and keys keep their order.
            let is_empty =
                |it: &&Value| it.data == Data::Null || it.as_map().is_some_and(Map::is_empty);
            if let (Some(empty), None) =
                (old.get("Properties").filter(is_empty), new.get("Properties"))
            {
                new.push("Properties".into(), empty.clone());
            }
            new.entries.sort_by_key(|entry| old.position(&entry.key).unwrap_or(usize::MAX));
        }
        if let Some(place) = self.root.get_path_mut(&Path::from(["Resources", id]).0) {
            place.data = new.data;
        }
    }

    /// The resource `logical_id`, which must be of the type of `table` if there is one.
    #[track_caller]
    pub(super) fn find(
        &self,
        logical_id: &str,
        table: Option<&'static ResourceTable>,
    ) -> Result<&Map, Box<Finding>> {
        let resource = self.get(["Resources", logical_id]).and_then(Value::as_map);
        let found = resource.and_then(|resource| resource.get("Type")?.as_str());
        let message = match (resource, table.map(ResourceTable::name)) {
            (None, _) => format!("the template has no resource `{logical_id}`"),
            (_, Some(wanted)) if found != Some(wanted) => {
                let found = found.unwrap_or("of no type");
                format!("`{logical_id}` is {found}, and {wanted} was asked for")
            }
            (Some(resource), _) => return Ok(resource),
        };
        Err(Box::new(mistaken_call(["Resources", logical_id].into(), message)))
    }

    /// The text of a name, unless it came from another template's handle.
    #[track_caller]
    fn own_name<'a>(&self, name: &'a Value) -> Result<&'a str, Box<Finding>> {
        let text = name.as_str().unwrap_or_default();
        match name.mark {
            Mark::Handle(handle)
                if self.declared.binary_search_by_key(&handle, |it| it.0).is_err() =>
            {
                let message = format!("the handle of `{text}` is from another template");
                Err(Box::new(mistaken_call(Path::default(), message)))
            }
            _ => Ok(text),
        }
    }

    /// What the thing that `name` came from is called now.
    #[track_caller]
    pub(super) fn present_name(&mut self, mut name: Value) -> String {
        self.follow_rename(&mut name);
        if let Err(fault) = self.own_name(&name) {
            self.noted.push(*fault);
        }
        name.as_str().unwrap_or_default().to_owned()
    }

    pub(super) fn error(&self, fault: Finding) -> Error {
        Error(Report { file: self.file.clone(), findings: vec![fault] })
    }
}

/// The builder's view of a resource. Only an untyped one keeps its `Type` among its attributes.
#[track_caller]
fn disassemble(resource: &Map, table: Option<&'static ResourceTable>) -> Object {
    let mut object = Object { attributes: resource.clone(), ..Object::new() };
    if table.is_some() {
        object.attributes.remove("Type");
    }
    if let Some(properties) = object.attributes.remove("Properties")
        && properties.data != Data::Null
    {
        object.properties = properties;
    }
    object
}
