use tropopause::prelude::*;
use tropopause::{ec2, sqs};

use super::{assert_at, assert_value};

#[test]
fn each_function_writes_its_call() {
    assert_value(join("-", list!["a", 1, aws::region()]), "!Join ['-', [a, 1, !Ref AWS::Region]]");
    assert_value(select(1, split(",", "a,b")), "!Select [1, !Split [',', 'a,b']]");
    assert_value(base64("text"), "!Base64 text");
    assert_value(cidr("10.0.0.0/16", 4, 8), "!Cidr [10.0.0.0/16, 4, 8]");
    assert_value(get_azs(""), "!GetAZs ''");
    assert_value(import_value(sub("${A}-b")), "Fn::ImportValue: !Sub ${A}-b");
    assert_value(length(aws::notification_arns()), "Fn::Length: !Ref AWS::NotificationARNs");
    assert_value(to_json_string(json!({ "a": [1] })), "Fn::ToJsonString: {a: [1]}");
    assert_value(get_att("Db", "Endpoint.Port"), "!GetAtt [Db, Endpoint.Port]");
    assert_value(find_in_map("M", "a", "b").or(0), "!FindInMap [M, a, b, {DefaultValue: 0}]");
    assert_value(
        transform("AWS::Include", [("Location", "s3://a/b")]),
        "Fn::Transform: {Name: AWS::Include, Parameters: {Location: 's3://a/b'}}",
    );
    assert_value(
        get_stack_output("net", "Vpc").region("eu-west-1").role_arn(ref_("Role")),
        "Fn::GetStackOutput: {StackName: net, OutputName: Vpc, Region: eu-west-1, RoleArn: !Ref Role}",
    );
    assert_value(
        for_each("Keys", "K", ["a", "b"], |key| map! { "${K}" => key }),
        "Fn::ForEach::Keys: [K, [a, b], {'${K}': !Ref K}]",
    );
}

#[test]
fn functions_stand_for_numbers_lists_items_map_values_and_structs() {
    let mut t = Template::new();
    let port = t.parameter("Port", Parameter::string());
    let ids = t.parameter("Ids", Parameter::security_group_ids());
    let big = t.condition("Big", port.equals(443));
    let disk = ec2::instance::Ebs::new().volume_size(big.if_else(100, &port)).encrypted(&port);
    let device = ec2::instance::BlockDeviceMapping::new().device_name("/dev/sda1");
    t.add(
        "Host",
        ec2::Instance::new()
            .image_id("ami-12345678")
            .security_group_ids(big.if_else(&ids, list!["sg-12345678", select(0, &ids)]))
            .block_device_mappings([big.if_else(device.ebs(disk), aws::no_value())])
            .tags(map! { "Port" => &port, "Team" => "data" }),
    );
    assert_at(
        &t,
        "Resources.Host.Properties",
        "ImageId: ami-12345678
SecurityGroupIds: !If [Big, !Ref Ids, [sg-12345678, !Select [0, !Ref Ids]]]
BlockDeviceMappings:
- !If
  - Big
  - {DeviceName: /dev/sda1, Ebs: {VolumeSize: !If [Big, 100, !Ref Port], Encrypted: !Ref Port}}
  - !Ref AWS::NoValue
Tags: [{Key: Port, Value: !Ref Port}, {Key: Team, Value: data}]",
    );
}

#[test]
fn json_takes_expressions_and_leaves_out_none() {
    let queue = Template::new().add("Queue", sqs::Queue::new());
    let key = String::from("Key");
    assert_value(
        json!({ "a": [&queue, queue.arn(), -1, null, {}, []], (key): 1 + 1, "b": None::<&str> }),
        "{a: [!Ref Queue, !GetAtt [Queue, Arn], -1, null, {}, []], Key: 2}",
    );
}

#[test]
fn a_list_or_map_in_a_variable_can_be_used_twice() {
    let tags = map! { "Region" => aws::region() };
    let both = [sqs::Queue::new().tags(&tags), sqs::Queue::new().tags(&tags)];
    for queue in both {
        assert_value(queue.get("Tags"), "[{Key: Region, Value: !Ref AWS::Region}]");
    }
}

#[test]
fn sub_takes_variables_and_keeps_the_shells() {
    let queue = Template::new().add("Queue", sqs::Queue::new());
    assert_value(
        sub("${a} ${b}").var("a", &queue).var("b", queue.arn()),
        "!Sub ['${a} ${b}', {a: !Ref Queue, b: !GetAtt [Queue, Arn]}]",
    );
    assert_value(
        sub("${A} ${A:-${B}} ${#A} ${AB} ${!A} ${A.Arn} ${AWS::Region}").keep(["A", "B", "AWS"]),
        "!Sub '${!A} ${!A:-${!B}} ${!#A} ${AB} ${!A} ${A.Arn} ${AWS::Region}'",
    );
}

#[test]
fn dynamic_references_are_text_until_they_hold_an_expression() {
    assert_value(dynamic::ssm("/a").version(3), "'{{resolve:ssm:/a:3}}'");
    assert_value(dynamic::ssm_secure("/a").version(None::<i64>), "'{{resolve:ssm-secure:/a}}'");
    assert_value(dynamic::secret("db"), "'{{resolve:secretsmanager:db}}'");
    assert_value(
        dynamic::secret("db").version_id("v"),
        "'{{resolve:secretsmanager:db:SecretString:::v}}'",
    );
    assert_value(
        dynamic::secret(ref_("Db")).key("password").version_stage("AWSPREVIOUS"),
        "!Sub ['{{resolve:secretsmanager:${Part1}:SecretString:password:AWSPREVIOUS}}', {Part1: !Ref Db}]",
    );
}

#[test]
fn number_keeps_its_digits_and_takes_only_jsons() {
    for digits in ["1.10", "-0", "0.5", "1e3", "123456789012345678901234567890"] {
        assert_eq!(number(digits).cast().as_text(), Some(digits));
    }
    for text in ["", "+1", ".5", "5.", "007", "inf", "NaN", "1e", "1,\"a\":2", "--1"] {
        assert_eq!(number(text).cast().as_text(), None, "{text}");
    }
}

#[test]
fn what_needs_the_language_extensions_adds_them_before_sam() {
    let needs = [
        length(["a"]).cast(),
        to_json_string(json!({})).cast(),
        find_in_map("M", "a", "b").or("c").cast(),
        find_in_map("M", sub("a"), "b").cast(),
        ref_(sub("a")).cast(),
    ];
    for value in needs {
        let mut t = Template::new();
        t.transform("Mine");
        t.add("Table", Resource::new("AWS::Serverless::SimpleTable"));
        t.output("A", &value);
        t.output("B", &value);
        assert_value(
            t.get("Transform"),
            "[Mine, AWS::LanguageExtensions, AWS::Serverless-2016-10-31]",
        );
    }

    let mut t = Template::new();
    t.output("Plain", find_in_map("M", aws::region(), "b"));
    assert_eq!(t.get("Transform"), None);
}

#[test]
fn a_loop_wraps_what_its_body_adds_to_each_section() {
    let mut t = Template::new();
    t.add("Before", sqs::Queue::new());
    t.for_each("Outer", "A", ["x", "y"], |t, a| {
        t.for_each("Inner", "B", ["p"], |t, _| {
            let queue = t.add("Q${A}${B}", sqs::Queue::new().queue_name(a));
            t.output("Arn${A}${B}", queue.arn());
        });
    });
    assert_at(&t, "Transform", "AWS::LanguageExtensions");
    assert_at(
        &t,
        "Resources",
        "Before: {Type: AWS::SQS::Queue}
Fn::ForEach::Outer:
- A
- [x, y]
- Fn::ForEach::Inner: [B, [p], {'Q${A}${B}': {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref A}}}]",
    );
    assert_at(
        &t,
        "Outputs.Fn::ForEach::OuterOutputs.2",
        "Fn::ForEach::InnerOutputs: [B, [p], {'Arn${A}${B}': {Value: !GetAtt [!Sub 'Q${A}${B}', Arn]}}]",
    );
}
