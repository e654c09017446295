# Attaches to each tag's release the files for teachers. docs/teachers/platforms.md says what they are.
name: Attach the teachers' files

on:
  push:
    tags: ["*"]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11" # The Python of the pinned versions. The runner brings npm and Chrome.
      - run: python -m pip install --constraint binder/constraints.txt .
      - run: python scripts/release_files.py build/release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release
          if-no-files-found: error
          compression-level: 0

  # Only this job may write, and it runs none of the project's or its dependencies' code.
  attach:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: gh release view "$TAG" || gh release create "$TAG" --verify-tag --generate-notes
      - run: gh release upload "$TAG" release/* --clobber
