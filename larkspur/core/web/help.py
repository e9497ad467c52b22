"""The glossary's page, and its help beside the terms on other pages."""

import re
from typing import Any

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from larkspur.core.glossary import GLOSSARY
from larkspur.core.web.pages import Page

_TERMS = [term for terms in GLOSSARY.values() for term in terms]
_ANY_TERM = "|".join(f"({term.pattern})" for term in _TERMS)
# Links and tags are matched first, so that nothing inside them is taken for a term.
_MARKUP_OR_TERM = re.compile(
    rf"<a\b.*?</a>|<[^>]*>|(?<![\w-])(?:{_ANY_TERM})(?![\w-]|\.\w)", re.IGNORECASE | re.DOTALL
)


class GlossaryPage(Page):
    title = "Glossary"
    template_name = "core/glossary.html"

    def facts(self) -> dict[str, Any]:
        return {"glossary": GLOSSARY}


def explained(text: object) -> SafeString:
    """Return the text with the glossary's help on the first use of each term."""
    seen = set()

    def with_help(match: re.Match[str]) -> str:
        if match.lastindex is None or match.lastindex in seen:
            return match[0]
        seen.add(match.lastindex)
        meaning = _TERMS[match.lastindex - 1].meaning
        return format_html(
            '<span class="term" tabindex="0" title="{}">{}</span>', meaning, match[0]
        )

    return SafeString(_MARKUP_OR_TERM.sub(with_help, conditional_escape(str(text))))
