"""Reading a request's JSON, within the limits."""

import re
from itertools import accumulate
from typing import Any

import msgspec
from litestar import Request
from litestar.exceptions import ClientException

from ratlight.engine.errors import Refusal
from ratlight.web.config import NESTING_LIMIT

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(rb"[\[\]{}]")


class JsonRequest(Request[Any, Any, Any]):
    async def json(self) -> Any:
        body = await self.body()
        if _depth(body) > NESTING_LIMIT:
            raise Refusal(f"The JSON is nested too deeply. The limit is {NESTING_LIMIT} levels.")
        try:
            document = msgspec.json.decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ClientException(f"The request's body is not JSON: {error}.") from None
        if not isinstance(document, dict):
            raise Refusal("The request's body must be a JSON object.")
        return document


def _depth(body: bytes) -> int:
    brackets = _BRACKET.findall(_STRING.sub(b"", body))
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
