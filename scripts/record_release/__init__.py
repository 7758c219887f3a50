"""Record what a release answers over HTTP, and what its pages keep in the browser.

    python -m scripts.record_release CHECKOUT

writes `api-COMMIT.json` and `browser-COMMIT.json` in `tests/released`, where the tests replay
every recording that they find. A recording holds its own inputs, and is never made anew.
"""
