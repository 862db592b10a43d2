"""Pages that are read, from Jinja templates."""

from functools import cache
from typing import TYPE_CHECKING, Any

from starlette.responses import HTMLResponse

if TYPE_CHECKING:
    from jinja2 import Environment


def page(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    return HTMLResponse(_environment().get_template(template).render(context), status)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("farkle.server"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["points"] = lambda points: f"{points:,.0f}".replace("-", "−")
    environment.filters["percent"] = lambda share, digits=0: f"{share:.{digits}%}"
    return environment
