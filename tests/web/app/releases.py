"""Other releases of the built app."""

from scripts.build_app.site import with_page


def with_changed_page(files, change):
    """`change` is given the page's files by path, and gives those that are new or differ."""
    page = {n.partition("/")[2]: data for n, data in files.items() if n.startswith("page-")}
    engine = {n: data for n, data in files.items() if n.startswith(("parts/", "pyodide-"))}
    return with_page(engine, page | change(page))
