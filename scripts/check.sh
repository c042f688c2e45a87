# shellcheck shell=bash
# Formatting and lint. Every check runs, even after one has failed.

# check_with PATTERN COMMAND...: runs the command on those of `files` that match, if any do.
check_with() {
  local pattern=$1 matching
  shift
  mapfile -t matching < <(printf '%s\n' "${files[@]}" | grep -E "$pattern")
  ((${#matching[@]} > 0)) || return 0
  say "$* (${#matching[@]} files)"
  "$@" "${matching[@]}" || failed+=("$*")
}

# These look at the whole, so they take no file names.
type_check() { npx tsc; }
check_layers() { node scripts/layers.mjs; }

run_checks() {
  local file files=("$@") failed=()
  need_packages build test check
  need_node
  configure lint
  if (($# == 0)); then
    while read -r file; do
      [[ ! -f $file ]] || files+=("$file")
    done < <(git ls-files --cached --others --exclude-standard)
  fi
  check_with '\.(cpp|h|js)$' check_layers
  check_with '\.(cpp|h)$' clang-format-19 --dry-run --Werror
  check_with '\.m?js$' npx eslint --max-warnings 0
  check_with '(^|/)(client|golden)/.*\.js$' type_check
  check_with '(\.sh|(^|/)dev|\.ci/run)$' shellcheck --external-sources
  check_with '\.(cpp|h)$' node scripts/tidy.mjs build/lint "$JOBS"
  ((${#failed[@]} == 0)) || {
    say "failed: ${failed[*]}"
    return 1
  }
}
