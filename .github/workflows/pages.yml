# Publishes the lab. In the repository's settings, the source of Pages must be GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# One at a time, and none is broken off half published.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install what the next steps need
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      # With this, ./dev installs Emscripten from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: ./dev site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
