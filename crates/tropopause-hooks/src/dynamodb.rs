//! Amazon DynamoDB.

use tropopause_core::View;

use crate::checks::Checks;

/// The attributes of the table's and its indexes' keys are exactly the defined ones.
///
/// Source: the API's `CreateTableInput.KeySchema`; the service's error "Some AttributeDefinitions
/// are not used".
pub fn key_attributes(table: View<'_>) {
    let definitions = table.get("AttributeDefinitions");
    let mut keyed = vec![table];
    let mut is_complete = true;
    for indexes in [table.get("GlobalSecondaryIndexes"), table.get("LocalSecondaryIndexes")] {
        is_complete &= indexes.is_absent() || indexes.items().is_some();
        keyed.extend(indexes.each());
    }
    let Some(defined) = definitions.texts_of("AttributeName") else { return };
    let mut unused = defined.clone();
    for owner in keyed {
        is_complete &= owner.get("KeySchema").items().is_some();
        for key in owner.get("KeySchema").each() {
            let name = key.get("AttributeName");
            match name.text() {
                Some(text) if defined.contains(text) => _ = unused.remove(text),
                Some(_) => {
                    name.fail("expected one of the table's `AttributeDefinitions`");
                    // A misspelt key is one fault, and not also a definition that is unused.
                    is_complete = false;
                }
                None => is_complete = false,
            }
        }
    }
    // Vector indexes have search attributes, which are defined too.
    if is_complete && table.get("VectorIndexes").is_absent() {
        for definition in definitions.each() {
            let name = definition.get("AttributeName");
            if name.text().is_some_and(|text| unused.contains(text)) {
                name.fail("expected only attributes that are keys of the table or of an index");
            }
        }
    }
}

/// A table and its global indexes have a throughput exactly if it is provisioned.
///
/// Source: the API's `CreateTableInput.ProvisionedThroughput` and
/// `GlobalSecondaryIndex.ProvisionedThroughput`; the schema of `AWS::DynamoDB::Table`, at
/// `BillingMode`.
pub fn billing_mode(table: View<'_>) {
    let mode = table.get("BillingMode");
    let mut billed = table.get("GlobalSecondaryIndexes").each();
    billed.push(table);
    for owner in billed {
        let throughput = owner.get("ProvisionedThroughput");
        let units = [throughput.get("ReadCapacityUnits"), throughput.get("WriteCapacityUnits")];
        if mode.is_default_or(&["PROVISIONED"]) {
            owner.require(
                &["ProvisionedThroughput"],
                "unless the `BillingMode` is `PAY_PER_REQUEST`",
            );
            for count in units.iter().filter(|count| count.integer() == Some(0)) {
                count.fail("expected at least 1 unless the `BillingMode` is `PAY_PER_REQUEST`");
            }
        } else if mode.is("PAY_PER_REQUEST") && units.iter().any(|count| count.integer() > Some(0))
        {
            // CloudFormation takes a throughput of 0 for none.
            owner.forbid(&["ProvisionedThroughput"], "with `PAY_PER_REQUEST`");
        }
    }
}

/// A projection lists attributes exactly if its type is `INCLUDE`.
///
/// Source: the service's errors "ProjectionType is INCLUDE, but NonKeyAttributes is not specified"
/// and "ProjectionType is ALL, but NonKeyAttributes is specified".
pub fn projection(projection: View<'_>) {
    if projection.get("ProjectionType").is("INCLUDE") {
        projection.require(&["NonKeyAttributes"], "for `INCLUDE`");
    } else if projection.get("ProjectionType").is_any(&["ALL", "KEYS_ONLY"]) {
        projection.forbid(&["NonKeyAttributes"], "unless the `ProjectionType` is `INCLUDE`");
    }
}

/// A local index has the table's partition key.
///
/// Source: the API's `CreateTableInput.LocalSecondaryIndexes`.
pub fn local_index_key(table: View<'_>) {
    fn partition_key(owner: View<'_>) -> Option<View<'_>> {
        let key =
            owner.get("KeySchema").each().into_iter().find(|key| key.get("KeyType").is("HASH"));
        Some(key?.get("AttributeName"))
    }
    let Some(expected) = partition_key(table).and_then(View::text) else { return };
    for name in table.get("LocalSecondaryIndexes").each().into_iter().filter_map(partition_key) {
        if name.text().is_some_and(|text| text != expected) {
            name.fail("expected the table's own partition key in a local index");
        }
    }
}
