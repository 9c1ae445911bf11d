"""Checks replies against openapi.yaml."""

import json
import re
from urllib.parse import urlsplit

import jsonschema
import yaml

from support.server import ROOT

DOCUMENT = yaml.safe_load((ROOT / "openapi.yaml").read_text())


def expand(node):
    """The node with its references filled in, and its objects closed to unlisted fields."""
    if isinstance(node, list):
        return [expand(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, components, kind, name = node["$ref"].split("/")
        return expand(DOCUMENT[components][kind][name])
    closed = {"additionalProperties": False} if "properties" in node else {}
    return {name: expand(value) for name, value in node.items()} | closed


PATHS = expand(DOCUMENT["paths"])
ELSEWHERE = expand(DOCUMENT["components"]["responses"]["NotFound"])


def validate(value, schema):
    jsonschema.Draft202012Validator(schema).validate(value)


def contents(response):
    """What a response may hold, by media type."""
    return response["content"] | response.get("x-other-answers", {})


def check_reply(method, url, reply):
    if method == "OPTIONS" and reply.status == 204:
        return
    path = re.sub("^/problems/.*", "/problems/{name}", urlsplit(url).path)
    operation = PATHS.get(path, {}).get("get" if method == "HEAD" else method.lower())
    if operation:
        promised = operation["responses"][str(reply.status)]
    else:
        assert reply.status == (405 if path in PATHS else 404)
        promised = ELSEWHERE
    for name, header in promised.get("headers", {}).items():
        if header.get("required") or name in reply.headers:
            validate(reply.headers[name], header["schema"])
    media_type = reply.headers.get_content_type()
    schema = contents(promised)[media_type]["schema"]
    if method != "HEAD":
        text = reply.body.decode()
        answer = json.loads(text) if re.search("[/+]json$", media_type) else text
        validate(answer, schema)
        assert reply.status < 400 or reply.json["status"] == reply.status
