#!/bin/sh
# Builds the submissions and checks each against its samples. What a bin prints is taken byte for byte;
# an expected file is read as it was meant, whichever editor saved it.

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
seconds=10 previous=
for word; do
	shift
	case $previous/$word in
	--time-limit/*) seconds=$word ;;
	*/--time-limit) seconds= ;;
	*/--time-limit=*) seconds=${word#*=} ;;
	*/-h | */--help)
		printf 'Usage: ./run_samples.sh [--time-limit SECONDS] [PROBLEM...]\n'
		printf 'A case may take %s s.\nProblems:%s\n' "$seconds" "$problems"
		exit 0
		;;
	*) set -- "$@" "$word" ;;
	esac
	previous=$word
done
case $seconds in
'' | 0* | *[!0-9]* | ???????*) die "--time-limit wants whole seconds from 1 to 999999, not '$seconds'" ;;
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

# Names and contents are bytes, in any encoding.
export LC_ALL=C
newline='
'
running=
scratch=$(mktemp -d) || exit 2
trap 'stop $running; rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM HUP PIPE

green='' red='' plain=''
if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then
	green=$(printf '\033[32m') red=$(printf '\033[31m') plain=$(printf '\033[0m')
fi
passed=0 failed=0

stop() {
	[ $# -eq 0 ] || { kill -s KILL "$@"; wait "$@"; } 2>/dev/null
}

# Bounds what is shown, and keeps control codes from reaching the terminal.
excerpt() {
	head -n 20 | cut -b 1-400 | tr '\000-\010\013-\037\177' '[?*]'
}

# say LABEL TEXT
say() {
	printf '%s ' "$1"
	printf '%s\n' "$2" | excerpt
}

fail() {
	failed=$((failed + 1))
	say "${red}FAIL$plain" "$1: $2"
}

# Prints a text file without a BOM, a Ctrl-Z or empty lines at its end, and with LF after every line.
as_meant() {
	awk '
		NR == 1 { sub(/^\357\273\277/, "") }
		{ sub(/\r*\032?$/, ""); gsub(/\r/, "\n") }
		$0 == "" { held++; next }
		{ for (; held > 0; held--) print ""; print }
	' <"$1"
}

# Fails the case unless each file can be read as text.
all_text() {
	for file; do
		if [ ! -f "$file" ] || [ ! -r "$file" ]; then
			fail "$file" 'not a file that can be read'
			return 1
		elif [ "$(tr -cd '\000' <"$file" | wc -c)" -gt 0 ]; then
			fail "$file" 'saved as UTF-16 ("Unicode"), or not text at all; save it as UTF-8'
			return 1
		fi
	done
}

# run INPUT ARGUMENTS: fails the case unless the problem's bin ends well, and in time.
run() {
	rm -f "$scratch/late"
	(
		# A bin that prints for ever must not fill the disk first.
		ulimit -f 262144 2>/dev/null
		set -f
		# shellcheck disable=SC2086 # the arguments are words, and globbing is off
		exec "$target/release/$problem" $2
	) <"$1" >"$scratch/actual" 2>"$scratch/errors" &
	bin=$!
	(
		# A second at a time, so that no long sleep outlives the script.
		left=$seconds
		while [ "$left" -gt 0 ] && sleep 1; do left=$((left - 1)); done
		: >"$scratch/late" && kill -s KILL "$bin"
	) </dev/null >/dev/null 2>&1 &
	watch=$! running="$bin $!"
	wait "$bin" 2>/dev/null
	status=$?
	stop "$watch"
	running=
	if [ $status -eq 0 ]; then
		return 0
	elif [ -e "$scratch/late" ]; then
		fail "$1" "still running after $seconds s; --time-limit SECONDS allows more"
	elif [ $status -gt 128 ] && [ "$(kill -l $status 2>/dev/null)" = XFSZ ]; then
		fail "$1" 'printed too much, and was stopped'
	else
		fail "$1" "exit status $status"
		excerpt <"$scratch/errors"
	fi
	return 1
}

# Fails the case unless the bin printed what this file says.
matches() {
	as_meant "$1" >"$scratch/expected"
	cmp -s "$scratch/expected" "$scratch/actual" && return
	if [ "$(tr -d ' \t\r\n' <"$scratch/expected" | cksum)" = "$(tr -d ' \t\r\n' <"$scratch/actual" | cksum)" ]; then
		fail "$1" 'the output differs, but only in spaces or line ends'
	else
		fail "$1" 'the output differs'
	fi
	diff -u "$scratch/expected" "$scratch/actual" | sed '/^--- /d; /^+++ /d' | excerpt
	return 1
}

# check INPUT ARGUMENTS_FILE EXPECTED_FILE...
check() {
	input=$1 arguments=$2
	shift 2
	all_text "$input" ${arguments:+"$arguments"} "$@" || return
	run "$input" "${arguments:+$(as_meant "$arguments")}" || return
	for expected; do
		matches "$expected" || return
	done
	passed=$((passed + 1))
	say "${green}ok$plain  " "$input"
}

# Turns paths into steps, "VERB PATH" a line. Every file is part of a case, is reported, or is plainly no data.
plan() {
	awk '
		function is_clutter(name) {
			return name ~ /\.(rs|md)$/ || name ~ /^(\._.*|\.ds_store|thumbs\.db|desktop\.ini|\.git[a-z]+)$/
		}
		function resembles_data(name) {
			if (name ~ /(~|\.(bak|swp|c|cc|cpp|h|py|exe|pdf|docx?|png|jpg))$/) return 0
			return name ~ /[0-9]|输入|输出|答案|\.(zip|rar|tar|t?gz)$/ ||
				("." name ".") ~ /[^a-z]((std)?(in|out)(put)?|ans(wer)?|expected|args)[^a-z]/
		}
		# An exact name wins, so that a.in and A.in can each have an answer of their own.
		function partners(input, wanted,    name, count, found, at) {
			name = stem[input]
			count = split(((wanted, name) in exact) ? exact[wanted, name] : folded[wanted, tolower(name)], found, " ")
			for (at = 1; at <= count; at++) { partner[at] = path[found[at]]; claimed[found[at]] = 1 }
			return count
		}
		{ path[NR] = $0; lower = base = tolower($0); sub(/.*\//, "", base) }
		is_clutter(base) { next }
		# Notepad adds .txt to the name that it is given.
		match(lower, /\.(in|out|ans|args)(\.txt)* *$/) {
			stem[NR] = substr($0, 1, RSTART - 1)
			ending = substr(lower, RSTART + 1, 2)
			role[NR] = ending == "in" ? "input" : ending == "ar" ? "arguments" : "expected"
			exact[role[NR], stem[NR]] = exact[role[NR], stem[NR]] " " NR
			folded[role[NR], tolower(stem[NR])] = folded[role[NR], tolower(stem[NR])] " " NR
			next
		}
		{ printf "%s %s\n", resembles_data(base) ? "misnamed" : "other", $0 }
		END {
			for (file = 1; file <= NR; file++) {
				if (role[file] != "input") continue
				for (each = partners(file, "expected"); each > 0; each--) print "expected " partner[each]
				if ((each = partners(file, "arguments")) == 1) print "arguments " partner[1]
				printf "%s %s\n", (each > 1 ? "ambiguous" : "input"), path[file]
			}
			for (file = 1; file <= NR; file++) {
				if (role[file] != "" && role[file] != "input" && !(file in claimed)) print "unpaired " path[file]
			}
		}
	'
}

# Carries out a plan. The expected files of the next case gather in "$@".
follow() {
	arguments=
	while IFS= read -r step; do
		path=${step#* }
		case ${step%% *} in
		expected) set -- "$path" "$@" && continue ;;
		arguments) arguments=$path && continue ;;
		input)
			if [ -z "$problem" ]; then
				fail "$path" "not in a problem's folder"
			elif [ $# -eq 0 ]; then
				fail "$path" 'no .out file or .ans file of that name'
			else
				check "$path" "$arguments" "$@"
			fi
			;;
		ambiguous) fail "$path" 'more than one .args file' ;;
		unpaired) fail "$path" 'no .in file of that name' ;;
		misnamed) fail "$path" 'looks like test data, but a case is NAME.in with NAME.out or NAME.ans' ;;
		other) say skip "$path: not a case" ;;
		esac
		set --
		arguments=
	done
}

# check_folder FOLDER [TEST...]: all the files below it, but for those that find's tests prune.
check_folder() {
	folder=$1
	shift
	find -L "$folder" "$@" -name "*$newline*" -prune -exec sh -c 'echo "a name holds a line break: $1" >&2' sh {} \; \
		-o ! -type d -print 2>"$scratch/unlisted" | sort | plan >"$scratch/plan" || die 'awk failed'
	[ ! -s "$scratch/unlisted" ] || fail "$folder" "$(cat "$scratch/unlisted")"
	follow <"$scratch/plan"
}

for problem; do
	before=$((passed + failed))
	[ ! -d "samples/$problem" ] || check_folder "samples/$problem"
	[ $((passed + failed)) -gt "$before" ] || fail "samples/$problem" 'no cases'
done
# A pair that missed its folder.
problem=
check_folder samples -type d -path 'samples/[!.]*' -prune -o

printf '%d passed, %d failed\n' "$passed" "$failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
