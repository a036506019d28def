"""The pages in web/. Whatever is put into one is escaped."""

import jinja2

from cellsim.language import translated

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader("cellsim.teacher", "web"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGES.globals["translated"] = translated


def render(name: str, language: str, **values: object) -> bytes:
    """The page, in which _("words", field=value) is in this language."""

    def _(message: str, **fields: object) -> str:
        words = translated(language, message)
        return words.format_map(fields) if fields else words  # A script may fill them in.

    page = _PAGES.get_template(name).render(_=_, language=language, **values)
    return page.encode(errors="replace")
