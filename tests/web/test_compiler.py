import pytest
from jinja2 import UndefinedError
from jinja2.compiler import CodeGenerator
from markupsafe import Markup

from ratlight.web.markup import TEMPLATES

STOCK = TEMPLATES.overlay()
STOCK.code_generator_class = CodeGenerator
SOURCE = """
{% macro box(a, class="-") %}[{{ a }} {{ class }} {{ caller() if caller is defined }}]{% endmacro %}
{% for each in values %}
{{ each }} {{ box(each) }} {{ box(each, class=each) }} {{ box(*[each], **{"class": each}) }}
{% call box(each) %}{{ each }}{% endcall %} {{ loop.cycle("<", ">") }} {{ each ~ box(each) }}
{% set block %}{{ each }}{% endset %}{{ block }} {{ block|upper }} {{ dict(a=each).keys()|list }}
{% endfor %}
"""


def test_a_template_says_what_jinja_alone_would_make_it_say():
    hostile = "<b title='\"'>&"
    values = [Markup(hostile), hostile, Markup(hostile), hostile * 50, 1, True, None, [hostile]]
    ours, stock = (each.from_string(SOURCE).render(values=values) for each in (TEMPLATES, STOCK))
    assert ours == stock
    assert "[&lt;b title=&#39;&#34;&#39;&gt;&amp; - ]" in ours


@pytest.mark.parametrize("source", ["{{ nothing }}", "{{ nothing() }}"])
def test_a_name_that_is_missing_is_still_an_error(source):
    with pytest.raises(UndefinedError):
        TEMPLATES.from_string(source).render()
