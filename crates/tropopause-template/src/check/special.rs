//! Properties that mean more than their tables say.

use tropopause_core::{Hook, Mark, Prop, ResourceTable, Rule, Shape, Table, Type, Value, View};

use super::grammar::ANY;
use super::{Checker, Scope, code, policy, sam};

#[derive(Clone, Copy)]
pub(super) enum Special {
    /// An IAM policy of this kind.
    Policy(&'static ResourceTable),
    /// SAM's mix of policies, policy templates and names.
    SamPolicies,
    /// It may be a local path, which `aws cloudformation package` uploads and replaces.
    Packaged,
    /// The service replaces `${Name}` in it.
    Substituted,
    /// The definition of a state machine.
    Definition,
    /// SAM hands it on, under the same name, to the resource that keeps the logical id.
    HandedOn,
}

/// The special properties of a type, by their names at any depth.
pub(super) fn of(type_name: &str) -> &'static [(&'static str, Special)] {
    use Special::{Definition, HandedOn, Packaged, Policy, SamPolicies, Substituted};
    static IDENTITY: (&str, Special) = ("PolicyDocument", Policy(&policy::IDENTITY));
    static TRUST: (&str, Special) = ("AssumeRolePolicyDocument", Policy(&policy::TRUST));
    static RESOURCE: Special = Policy(&policy::RESOURCE);
    macro_rules! these {
        ($($row:expr),*) => {{
            static ROWS: &[(&str, Special)] = &[$($row),*];
            ROWS
        }};
    }
    match type_name.strip_prefix("AWS::").unwrap_or_default() {
        "IAM::Role" => these![IDENTITY, TRUST],
        "IAM::Group" | "IAM::GroupPolicy" | "IAM::ManagedPolicy" | "IAM::Policy"
        | "IAM::RolePolicy" | "IAM::User" | "IAM::UserPolicy" => these![IDENTITY],
        "SSO::PermissionSet" => these![("InlinePolicy", IDENTITY.1)],
        "S3::BucketPolicy" => these![("PolicyDocument", Policy(&policy::BUCKET))],
        "SNS::TopicInlinePolicy"
        | "SNS::TopicPolicy"
        | "SQS::QueueInlinePolicy"
        | "SQS::QueuePolicy"
        | "EC2::VPCEndpoint" => these![("PolicyDocument", RESOURCE)],
        "IoT::Policy" => these![("PolicyDocument", Policy(&policy::DEVICE))],
        "KMS::Key" | "KMS::ReplicaKey" => these![("KeyPolicy", RESOURCE)],
        "ECR::Repository" => these![("RepositoryPolicyText", RESOURCE)],
        "EFS::FileSystem" => these![("FileSystemPolicy", RESOURCE)],
        "SecretsManager::ResourcePolicy" => these![("ResourcePolicy", RESOURCE)],
        "Elasticsearch::Domain" | "OpenSearchService::Domain" => {
            these![("AccessPolicies", RESOURCE)]
        }
        "Serverless::Function" => these![
            ("Policies", SamPolicies),
            TRUST,
            ("Runtime", HandedOn),
            ("Architectures", HandedOn),
            ("RecursiveLoop", HandedOn)
        ],
        "Serverless::StateMachine" => {
            these![("Policies", SamPolicies), ("Definition", Definition)]
        }
        "Serverless::Api" | "Serverless::HttpApi" => these![("DefinitionBody", Substituted)],
        "ApiGateway::RestApi" | "ApiGatewayV2::Api" => {
            these![("BodyS3Location", Packaged), ("Body", Substituted)]
        }
        "StepFunctions::StateMachine" => these![
            ("DefinitionS3Location", Packaged),
            ("Definition", Definition),
            ("DefinitionString", Definition)
        ],
        "Lambda::Function" => these![("Code", Packaged)],
        "Lambda::LayerVersion" => these![("Content", Packaged)],
        "ElasticBeanstalk::ApplicationVersion" => these![("SourceBundle", Packaged)],
        "CloudFormation::Stack" | "CloudFormation::StackSet" => {
            these![("TemplateURL", Packaged), ("TemplateBody", Substituted)]
        }
        "CloudFormation::ModuleVersion" => these![("ModulePackage", Packaged)],
        "CloudFormation::ResourceVersion" => these![("SchemaHandlerPackage", Packaged)],
        "CodeCommit::Repository" => these![("S3", Packaged)],
        _ => &[],
    }
}

/// Whether a property of this resource type may be a local path for `aws cloudformation package`.
pub fn takes_local_path(type_name: &str, property: &str) -> bool {
    of(type_name).iter().any(|row| matches!(row, (name, Special::Packaged) if *name == property))
}

/// What AWS's guide to tagging asks of the tags of every service.
const TAGS: Type = Type(
    Shape::Any,
    &[Rule::UniqueKeys(&["Key"]), Rule::Hook(Hook(code::RESERVED_TAG, reserved_tags))],
);

fn reserved_tags(tags: View<'_>) {
    const PREFIX: &str = "aws:";
    let message = || format!("the key of a tag cannot start with `{PREFIX}`");
    for key in tags.items().into_iter().flatten().map(|tag| tag.get("Key")) {
        if key.text().is_some_and(|key| key.starts_with(PREFIX)) {
            key.fail(message());
        }
    }
    for (_, value) in
        tags.entries().into_iter().flatten().filter(|(key, _)| key.starts_with(PREFIX))
    {
        value.fail(message());
    }
}

impl<'a> Checker<'a> {
    /// Checks `value` as the property `prop` of `table`.
    pub(super) fn property(&mut self, table: &Table, prop: &'static Prop, value: &'a Value) {
        let is_own = std::ptr::eq(table, &self.scope.owner.table);
        if is_own && self.scope.owner.tags == Some(prop.name()) {
            self.rules(value, TAGS);
        }
        let is_sam = is_own && sam::kind(table.name).is_some();
        let special = self.scope.specials.iter().find(|(name, _)| *name == prop.name());
        if special.is_none() && !is_sam {
            return self.value(value, prop.ty());
        }
        let outer = self.scope;
        self.scope.partial |= self.is_global(table, prop.name());
        self.scope.indirect |= is_sam && !sam::OWN_PROPERTIES.contains(&prop.name());
        match special.map(|(_, special)| *special) {
            _ if value.mark == Mark::Unchecked => self.value(value, ANY),
            Some(Special::Policy(kind)) if value.as_text().is_none() => {
                self.policy(value, kind);
                self.rules(value, prop.ty());
            }
            Some(Special::Policy(_)) => self.value(value, Type(Shape::Object, prop.ty().rules())),
            Some(Special::HandedOn) => self.handed_on(table, prop, value),
            Some(Special::SamPolicies) => self.sam_policies(value),
            Some(Special::Packaged) if value.as_str().is_some_and(can_be_packaged) => {}
            Some(special @ (Special::Substituted | Special::Definition)) => {
                self.within(Scope { substituted: true, ..self.scope }, value, prop.ty());
                if matches!(special, Special::Definition) {
                    self.definition(value);
                }
            }
            _ => self.value(value, prop.ty()),
        }
        self.scope = outer;
    }

    fn handed_on(&mut self, table: &Table, prop: &Prop, value: &'a Value) {
        let owner = sam::kind(table.name).and_then(|kind| self.template.table(sam::becomes(kind)?));
        match owner.and_then(|owner| Some((owner, owner.table.prop(prop.name())?))) {
            Some((owner, prop)) => self.within(Scope { owner, ..self.scope }, value, prop.ty()),
            None => self.value(value, prop.ty()),
        }
    }

    /// Whether SAM's `Globals` give the property `name` of `table` a value.
    pub(super) fn is_global(&self, table: &Table, name: &str) -> bool {
        let is_own = std::ptr::eq(table, &self.scope.owner.table);
        is_own && self.scope.globals.is_some_and(|globals| globals.get(name).is_some())
    }

    fn sam_policies(&mut self, policies: &'a Value) {
        for item in policies.one_or_many() {
            match item.get("Statement") {
                Some(_) => self.policy(item, &policy::IDENTITY),
                None => self.value(item, ANY),
            }
        }
    }
}

/// Whether `package` takes `text`: a path, or the S3 address of what is uploaded already.
fn can_be_packaged(text: &str) -> bool {
    !text.is_empty() && (text.starts_with("s3://") || !text.contains("://")) && !text.contains('\n')
}
