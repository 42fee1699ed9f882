#!/bin/sh
# Builds the submissions and checks each against its samples, byte for byte.
# Usage: ./run_samples.sh [PROBLEM...]

set -u

die() {
	printf 'error: %s\n' "$1" >&2
	exit 2
}

# A relative target folder means relative to the caller, so settle it before moving.
case ${CARGO_TARGET_DIR:-} in
'') target=target ;;
/* | ?:*) target=$CARGO_TARGET_DIR ;;
*) target=$PWD/$CARGO_TARGET_DIR ;;
esac
CDPATH='' cd -- "$(dirname -- "$0")" || exit 2

problems=
for source in src/bin/*.rs; do
	problems="$problems $(basename "$source" .rs)"
done
case ${1:-} in
-h | --help)
	printf 'Usage: ./run_samples.sh [PROBLEM...]\nProblems:%s\n' "$problems"
	exit 0
	;;
esac
if [ $# -eq 0 ]; then
	# Going by the folders shows up a misnamed one instead of skipping it.
	for folder in samples/*/; do
		[ -d "$folder" ] && set -- "$@" "$(basename "$folder")"
	done
fi
bins=
for problem; do
	[ -f "src/bin/$problem.rs" ] || die "unknown problem '$problem'; the problems are:$problems"
	bins="$bins --bin $problem"
done

# shellcheck disable=SC2086 # one word for each option
cargo build --release --quiet --target-dir "$target" $bins || die 'the build failed'

scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM HUP

green='' red='' plain=''
if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then
	green=$(printf '\033[32m') red=$(printf '\033[31m') plain=$(printf '\033[0m')
fi
passed=0 failed=0

# Bounds what is shown, and keeps control codes from reaching the terminal.
excerpt() {
	head -n 20 | cut -b 1-200 | LC_ALL=C tr '\000-\010\013-\037\177' '[?*]'
}

fail() {
	failed=$((failed + 1))
	printf '%sFAIL%s ' "$red" "$plain"
	printf '%s: %s\n' "$1" "$2" | excerpt
}

# check PROBLEM PATH_WITHOUT_EXTENSION
check() {
	[ -f "$2.out" ] || { fail "$2" 'no .out file'; return; }
	arguments=
	[ -f "$2.args" ] && arguments=$(tr -d '\r' <"$2.args")
	# shellcheck disable=SC2086 # the file holds words, and globbing is off
	(set -f && exec "$target/release/$1" $arguments) <"$2.in" >"$scratch/actual" 2>"$scratch/errors"
	status=$?
	if [ $status -ne 0 ]; then
		fail "$2" "exit status $status"
		excerpt <"$scratch/errors"
	elif cmp -s "$2.out" "$scratch/actual"; then
		passed=$((passed + 1))
		printf '%sok%s   ' "$green" "$plain"
		printf '%s\n' "$2" | excerpt
	else
		fail "$2" 'the output differs'
		diff -u "$2.out" - <"$scratch/actual" | excerpt
	fi
}

for problem; do
	before=$((passed + failed))
	for file in "samples/$problem"/* "samples/$problem/extra"/*; do
		case $file in
		*.in) check "$problem" "${file%.in}" ;;
		*.out) [ -f "${file%.out}.in" ] || fail "${file%.out}" 'no .in file' ;;
		esac
	done
	[ $((passed + failed)) -gt "$before" ] || fail "samples/$problem" 'no cases'
done

printf '%d passed, %d failed\n' "$passed" "$failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
