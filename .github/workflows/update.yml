name: Update AWS's data

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: update

jobs:
  # The job that builds code and reads downloads cannot write. It hands over two files.
  update:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      changed: ${{ steps.patch.outputs.changed }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Update
        run: |
          mkdir "$RUNNER_TEMP/update"
          cargo xtask update --format markdown > "$RUNNER_TEMP/update/body.md"
      - name: Save the changes as a patch
        id: patch
        run: |
          git add --all -- spec generated CHANGELOG.md Cargo.toml Cargo.lock
          if ! git diff --cached --quiet; then
            git diff --cached --binary > "$RUNNER_TEMP/update/update.patch"
            echo changed=true >> "$GITHUB_OUTPUT"
          fi
      - if: steps.patch.outputs.changed
        uses: actions/upload-artifact@v4
        with:
          name: update
          path: ${{ runner.temp }}/update
          retention-days: 1

  pull-request:
    needs: update
    if: needs.update.outputs.changed
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      actions: write # to start CI
      contents: write
      pull-requests: write
    env:
      BRANCH: update-aws-data
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: update
          path: ${{ runner.temp }}/update
      - name: Find the open pull request
        run: |
          number=$(gh pr list --head "$BRANCH" --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          echo "NUMBER=$number" >> "$GITHUB_ENV"
      - name: Push the branch
        run: |
          bot='41898282+github-actions[bot]@users.noreply.github.com'
          # A branch on which someone has mended a patch or a test is not overwritten.
          if [ -n "$NUMBER" ]; then
            git fetch --depth 1 origin "$BRANCH"
            if [ "$(git log -1 --format=%ae FETCH_HEAD)" != "$bot" ]; then
              echo "::error::$BRANCH has commits by hand. Merge or close its pull request first."
              exit 1
            fi
          fi
          git apply --index "$RUNNER_TEMP/update/update.patch"
          git -c user.name='github-actions[bot]' -c user.email="$bot" commit --message "Update AWS's data"
          git push --force origin "HEAD:refs/heads/$BRANCH"
      - name: Open or refresh the pull request
        run: |
          body="$RUNNER_TEMP/update/body.md"
          if [ -n "$NUMBER" ]; then
            gh pr edit "$NUMBER" --body-file "$body"
          else
            gh pr create --head "$BRANCH" --title "Update AWS's data" --body-file "$body"
          fi
          gh workflow run ci.yml --ref "$BRANCH"
