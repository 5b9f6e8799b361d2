"""The work of examples/benches/queues.rs, for troposphere: `queues.py json|yaml COUNT`."""

import statistics
import sys
import time

from troposphere import GetAtt, Sub, Tags, Template
from troposphere.sqs import Queue, RedrivePolicy


def template(count: int) -> Template:
    result = Template()
    previous = None
    for index in range(count):
        queue = Queue(
            f"Queue{index}",
            QueueName=Sub(f"${{AWS::StackName}}-{index}"),
            VisibilityTimeout=60,
            Tags=Tags(Team="data", Index=str(index)),
        )
        if previous is not None:
            queue.RedrivePolicy = RedrivePolicy(
                deadLetterTargetArn=GetAtt(previous, "Arn"), maxReceiveCount=5
            )
        previous = result.add_resource(queue)
    return result


def seconds(form: str, count: int) -> float:
    start = time.perf_counter()
    built = template(count)
    built.to_yaml() if form == "yaml" else built.to_json()
    return time.perf_counter() - start


print(statistics.median(seconds(sys.argv[1], int(sys.argv[2])) for _ in range(5)))
