# Builds the phone app and publishes it. The README has the steps that a fork needs first.
name: Phone app

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Install the linker that the tests use, if the runner lacks it
        run: command -v wasm-ld-16 || (sudo apt-get update && sudo apt-get install --yes lld-16)
      - run: "python -m pip install --only-binary=:all: --editable ."
      - name: Build, with the official word lists that can be had
        shell: bash # which fails a step whose pipe fails
        run: >
          python -m scripts.build_app _site --official
          --source "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/tree/$GITHUB_SHA"
          | tee -a "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v5

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
