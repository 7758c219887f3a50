"""The application: its routes and pages, behind the guards."""

from importlib.metadata import version

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from feudbot.web.guards import Access, Guards
from feudbot.web.pages import page_routes
from feudbot.web.refusals import ERROR_HANDLERS, JsonAnswer
from feudbot.web.routes import ROUTES
from feudbot.web.schema import openapi


def create_app(access: Access | None = None) -> Starlette:
    api = [Route(route.path, route.answer, methods=[route.method]) for route in ROUTES]
    return Starlette(
        routes=[*api, Route("/openapi.json", _schema), *page_routes()],
        middleware=[Middleware(Guards, access=access or Access())],
        exception_handlers=ERROR_HANDLERS,
    )


def _schema(_request: Request) -> Response:
    return JsonAnswer(openapi(version("feudbot")))
