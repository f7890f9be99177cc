"""Two short cuts in how Jinja compiles a template. Every move draws a page for every seat."""

from functools import lru_cache

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_SHORT = 100
_escape_short = lru_cache(maxsize=16_384, typed=True)(escape)


def printed(value: object) -> Markup:
    """`escape(value)`, without making a new string of what is markup already, or often seen."""
    if type(value) is Markup:
        return value
    often_seen = type(value) is int or (isinstance(value, str) and len(value) < _SHORT)
    return _escape_short(value) if often_seen else escape(value)


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import printed as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Calls directly, so a function that templates call cannot ask for `pass_context`."""
        if forward_caller:
            return super().visit_Call(node, frame, forward_caller=True)
        self.visit(node.node, frame)
        # Jinja writes a comma before every argument.
        self.write("(*()")
        self.signature(node, frame)
        self.write(")")
