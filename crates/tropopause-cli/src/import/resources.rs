//! Writes resources, with their attributes.

use tropopause::attributes::{DeletionPolicy, UpdateReplacePolicy};
use tropopause::{CATALOG, Data, Map, ResourceTable, Value};

use super::builders::is_complete;
use super::code::{Code, Statement};
use super::functions::entries;
use super::program::Importer;
use super::scope::{Holds, Namespace};
use super::want::Want;

static NO_PROPERTIES: Map = Map::new();

impl Importer {
    pub(super) fn resource(&mut self, id: &str, resource: &Value) -> Option<Statement> {
        let type_name = resource.get("Type")?.as_str()?;
        let properties = resource.get("Properties").filter(|it| it.data != Data::Null);
        let listed = match properties {
            Some(properties) => properties.as_map().filter(|_| properties.function().is_none()),
            None => Some(&NO_PROPERTIES),
        };
        let table = CATALOG.resource(type_name);
        let table = table.filter(|it| is_complete(&it.table, listed.unwrap_or(&NO_PROPERTIES)));
        let mut builder = self.builder(type_name, table, listed.unwrap_or(&NO_PROPERTIES));
        if let (None, Some(properties)) = (listed, properties) {
            builder = builder.method("with_properties", [self.json(properties, true).code]);
        }
        for (key, value) in resource.as_map()?.iter() {
            if !matches!(key, "Type" | "Properties") {
                builder = self.resource_attribute(builder, table, key, value);
            }
        }
        let code = Code::on_template("add", [Code::string(id), builder]);
        Some(self.declaration(id, Holds::Resource(table), code))
    }

    /// The builder of a resource with its properties, untyped if there is no `table`.
    pub(super) fn builder(
        &mut self,
        type_name: &str,
        table: Option<&'static ResourceTable>,
        properties: &Map,
    ) -> Code {
        if let Some(table) = table {
            let start = Code::call(&[&self.services.resource(table), "new"], []);
            return self.setters(start, properties, table, &table.table);
        }
        let custom = type_name.strip_prefix("Custom::").zip(properties.get("ServiceToken"));
        let start = match custom {
            Some((name, token)) => {
                self.count.typed += 1;
                Code::call(
                    &["Resource", "custom"],
                    [Code::string(name), self.code(token, &Want::Text)],
                )
            }
            None => Code::call(&["Resource", "new"], [Code::string(type_name)]),
        };
        let rest = properties.iter().filter(|(key, _)| custom.is_none() || *key != "ServiceToken");
        rest.fold(start, |builder, (key, value)| {
            self.count.untyped += 1;
            builder.method("property", [Code::string(key), self.code(value, &Want::Json)])
        })
    }

    fn resource_attribute(
        &mut self,
        builder: Code,
        table: Option<&'static ResourceTable>,
        key: &str,
        value: &Value,
    ) -> Code {
        let names = || value.one_or_many().iter().map(Value::as_str).collect::<Option<Vec<_>>>();
        let (method, want) = match key {
            // A property of that name has a setter that hides the method.
            "DependsOn"
                if table.is_none_or(|it| it.table.prop(key).is_none())
                    && let Some(names) = names() =>
            {
                let is_resource = |holds: &Holds| matches!(holds, Holds::Resource(_));
                return names.iter().fold(builder, |builder, name| {
                    let name = self.scope.handle_or_name(Namespace::Values, name, is_resource);
                    builder.method("depends_on", [name])
                });
            }
            "Condition" if let Some(name) = value.as_str() => {
                return builder.method("with_condition", [self.condition_name(name)]);
            }
            "Metadata" if let Some(metadata) = entries(value) => {
                return metadata.iter().fold(builder, |builder, (key, value)| match key {
                    "AWS::CloudFormation::Init" => {
                        builder.method("with_init", [self.code(value, &Want::named("Init"))])
                    }
                    _ => builder.method(
                        "with_metadata",
                        [Code::string(key), self.code(value, &Want::Json)],
                    ),
                });
            }
            "DeletionPolicy" => {
                ("with_deletion_policy", Want::Removal("DeletionPolicy", DeletionPolicy::NAMES))
            }
            "UpdateReplacePolicy" => {
                let want = Want::Removal("UpdateReplacePolicy", UpdateReplacePolicy::NAMES);
                ("with_update_replace_policy", want)
            }
            "CreationPolicy" => ("with_creation_policy", Want::named(key)),
            "UpdatePolicy" => ("with_update_policy", Want::named(key)),
            _ => {
                return builder
                    .method("with_attribute", [Code::string(key), self.code(value, &Want::Json)]);
            }
        };
        builder.method(method, [self.code(value, &want)])
    }
}
