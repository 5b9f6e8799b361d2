name: Comment on changes to spec/

# This trigger lets a fork's pull request get the comment too. It is safe because only the base
# branch is checked out and built: the pull request's spec/ is read from git, as data.
on:
  pull_request_target:
    paths: ["spec/**"]

permissions: {}

concurrency:
  group: spec-diff-${{ github.event.pull_request.number }}
  cancel-in-progress: true

env:
  NUMBER: ${{ github.event.pull_request.number }}

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Compare the pull request with where it branched off
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          git fetch origin "refs/pull/$NUMBER/head"
          new=$(git rev-parse --short FETCH_HEAD)
          old=$(git rev-parse --short "$(git merge-base "$BASE" "$new")")
          report="$RUNNER_TEMP/diff.md"
          # An earlier comment must not stand for a revision that could not be read.
          if ! cargo xtask diff "$old" "$new" --format markdown > "$report"; then
            echo "The changes to spec/ could not be compared. The workflow's log says why." > "$report"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: diff
          path: ${{ runner.temp }}/diff.md
          retention-days: 1

  comment:
    needs: diff
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: diff
      - name: Post or update the one comment
        env:
          GH_TOKEN: ${{ github.token }}
          MARKER: <!-- tropopause spec diff -->
        run: |
          { echo "$MARKER"; cat diff.md; } > comment.md
          issues="repos/$GITHUB_REPOSITORY/issues"
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq \
            '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id' |
            tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field body=@comment.md
          else
            gh api --silent "$issues/$NUMBER/comments" --field body=@comment.md
          fi
