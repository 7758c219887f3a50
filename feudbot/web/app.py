"""The application: its routes and pages, behind the guards."""

from importlib.metadata import version

from fastapi import FastAPI

from feudbot.web.guards import Access, Guards
from feudbot.web.pages import add_pages
from feudbot.web.refusals import explain_errors
from feudbot.web.routes import ROUTES
from feudbot.web.schema import openapi


def create_app(access: Access | None = None) -> FastAPI:
    # FastAPI's own pages for the schema load scripts from elsewhere, so they are left out.
    app = FastAPI(title="feudbot", version=version("feudbot"), docs_url=None, redoc_url=None)
    for route in ROUTES:
        app.add_api_route(route.path, route.answer, methods=[route.method])
    add_pages(app)
    explain_errors(app)
    app.add_middleware(Guards, access=access or Access())
    app.openapi = lambda: openapi(app.version)  # type: ignore[method-assign]
    return app
