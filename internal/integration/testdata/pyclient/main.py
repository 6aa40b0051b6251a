"""Calls the API through a client that openapi-python-client has generated beside this file.

Its arguments are the API's address and a study's file.
"""

import sys

from longpush_client import Client
from longpush_client.api.default import longest_push
from longpush_client.models import Document, EventObject, Problem, Result
from longpush_client.types import File


def main(address: str, path: str) -> None:
    client = Client(base_url=address)

    pairs = Document(events=[[7, 1700000000000], [2, 1700000000100], [3, 1700000009001]])
    result = longest_push.sync(client=client, body=pairs, start="first")
    assert isinstance(result, Result), result
    print(result.button, result.duration)

    objects = Document(events=[EventObject.from_dict({"key": "a", "time": 0.5}), EventObject.from_dict({"key": "b", "time": 1.75})])
    result = longest_push.sync(client=client, body=objects)
    assert isinstance(result, Result), result
    print(result.button, result.duration)

    with open(path, "rb") as study:
        result = longest_push.sync(client=client, body=File(payload=study), by=["id"])
    assert isinstance(result, Result) and result.groups, result
    for group in result.groups:
        print(group.group["id"], group.button, group.duration)

    problem = longest_push.sync(client=client, body=Document(events=[[1, 9], [2, 5]]))
    assert isinstance(problem, Problem), problem
    print(problem.code, problem.position)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
