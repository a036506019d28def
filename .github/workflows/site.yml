# Publishes the pupils' site. In a fork, enable Actions. Then set Pages ▸ Source to GitHub Actions.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - run: uv run --locked --no-dev --extra site cellsim site site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
      - name: List the links in the summary
        run: uv run --locked --no-dev cellsim links "$GITHUB_REPOSITORY" >> "$GITHUB_STEP_SUMMARY"
