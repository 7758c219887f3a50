"""The application: its routes and pages, behind the guards."""

from importlib.metadata import version

from fastapi import FastAPI

from feudbot.web import advice, games, play, puzzles, rules, words
from feudbot.web.bodies import BodyLimit
from feudbot.web.guards import Access, Guards
from feudbot.web.pages import add_pages
from feudbot.web.refusals import Refused, explain_errors

ROUTERS = [
    advice.router,
    games.router,
    words.router,
    rules.router,
    play.router,
    puzzles.router,
]
# In the order of their links.
PAGES = {
    "/": "advice",
    "/play": "play",
    "/puzzles": "puzzles",
}


def create_app(access: Access | None = None) -> FastAPI:
    # FastAPI's own pages for the schema load scripts from elsewhere, so they are left out.
    app = FastAPI(title="feudbot", version=version("feudbot"), docs_url=None, redoc_url=None)
    for router in ROUTERS:
        app.include_router(router, responses={"4XX": {"model": Refused, "description": "Refused"}})
    add_pages(app, PAGES)
    explain_errors(app)
    app.add_middleware(BodyLimit)
    app.add_middleware(Guards, access=access or Access())
    return app
