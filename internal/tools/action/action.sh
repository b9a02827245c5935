#!/usr/bin/env bash
# The steps of action.yml: plan, base, install and gate. It keeps to bash 3.2, which macOS has.
set -Eeuo pipefail

output() { printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"; }

# summarize puts a headline into the job summary, and standard input below it as plain text.
summarize() { { printf '# %s\n\n' "$1" && sed 's/^/    /'; } >>"$GITHUB_STEP_SUMMARY"; }

# fail ends a step as the gate ends when it cannot judge. 1 would mean a regression.
fail() {
	printf '::error::%s\n' "${1//[$'\r\n']/ }" >&2
	summarize 'NOT JUDGED: the gate could not start' <<<"$1"
	exit 2
}
trap '((BASH_SUBSHELL)) || fail "A command in line $LINENO of the action failed. The log has its message."' ERR

# set_for_git adds a setting for the git commands that follow, and writes no file.
set_for_git() {
	local n=${GIT_CONFIG_COUNT:-0}
	export GIT_CONFIG_COUNT=$((n + 1)) "GIT_CONFIG_KEY_$n=$1" "GIT_CONFIG_VALUE_$n=$2"
}

enter_module() {
	set_for_git safe.directory "$GITHUB_WORKSPACE" # in a container, another user owns the job's checkout
	cd -- "$DODBENCH_DIRECTORY" || fail "There is no folder $DODBENCH_DIRECTORY. Check working-directory."
}

digest() { git hash-object --stdin | cut -c "1-$1"; }

# step_plan names the files, the caches and the artifact.
step_plan() {
	local source name program=report cache=${XDG_CACHE_HOME:-$HOME/.cache}
	command -v git >/dev/null || fail "The gate needs git. In a container, install it before actions/checkout."
	case $RUNNER_OS in # as Go's os.UserCacheDir
	macOS) cache=$HOME/Library/Caches ;;
	Windows) cache=$LOCALAPPDATA program=report.exe ;;
	esac
	# An action comes without its repository, and a tag can move. So its files are its version.
	source=$(cd "$GITHUB_ACTION_PATH" &&
		find . -name .git -prune -o -type f -exec cksum {} + | LC_ALL=C sort | digest 20)
	# No two artifacts of a run may have one name, whatever its matrix is.
	name=dodbench-$GITHUB_JOB-$(digest 8 <<<"$RUNNER_OS $RUNNER_ARCH $DODBENCH_IDENTITY")

	output name "$name"
	output reports "$RUNNER_TEMP/$name"
	# The simulator's builds lie beside the counts. They have tens of megabytes each, and change with the code.
	output cache "$cache/dodbench/counts"
	output command "$RUNNER_TEMP/dodbench-command-$source/$program"
	output command-key "dodbench-command-$source-$RUNNER_OS-$RUNNER_ARCH"
}

# fetch gets a revision into FETCH_HEAD. The token goes to this GitHub alone, and is not stored.
fetch() (
	local server=$GITHUB_SERVER_URL/ login
	if [[ $DODBENCH_TOKEN ]] && ! git config --get-urlmatch http.extraheader "$server" >/dev/null; then
		login=$(printf 'x-access-token:%s' "$DODBENCH_TOKEN" | base64 | tr -d '\r\n')
		set_for_git "http.$server.extraheader" "Authorization: Basic $login"
	fi
	GIT_TERMINAL_PROMPT=0 git fetch --quiet --no-tags --no-recurse-submodules "${@:2}" -- origin "$1"
)

commit_of() { git rev-parse --verify --quiet "$1^{commit}"; }

# obtain prints the commit of a revision, and fetches it if need be.
obtain() {
	commit_of "$1" || commit_of "refs/remotes/origin/${1#refs/heads/}" ||
		{ fetch "${1#origin/}" && commit_of FETCH_HEAD; }
}

is_in_head() { git merge-base --is-ancestor "$1" HEAD 2>/dev/null; }

# fork_point prints the last commit that HEAD shares with a revision.
fork_point() {
	local tip
	tip=$(obtain "$1") && git merge-base HEAD "$tip"
}

base_of_pull_request() {
	if [[ $(commit_of HEAD^2 || true) == "$EVENT_PULL_HEAD" ]]; then
		# It is checked out merged into its target, which may be newer than the event says.
		base=$(commit_of HEAD^1)
	elif is_in_head "$EVENT_PULL_HEAD"; then
		base=$(fork_point "$EVENT_PULL_BASE") || fail "The pull request has no commit in common with its target."
	else
		# Under pull_request_target, the target would be compared with itself, and pass.
		fail "The pull request's code is not checked out. Run the gate on the pull_request event."
	fi
}

# base_of_branch serves a push, and the events that have no change of their own.
base_of_branch() {
	local default=refs/heads/$EVENT_DEFAULT_BRANCH
	if [[ $GITHUB_EVENT_NAME == push && $GITHUB_REF == refs/heads/* && $EVENT_BEFORE == *[!0]* ]]; then
		# What a force push replaces on another branch is a draft, which may have had the regression too.
		if is_in_head "$EVENT_BEFORE" || [[ $GITHUB_REF == "$default" ]]; then
			base=$(obtain "$EVENT_BEFORE") || fail "The commit before this force push is gone. Name a base."
		fi
	fi
	if [[ ! $base && $EVENT_DEFAULT_BRANCH && $GITHUB_REF != "$default" ]]; then
		base=$(fork_point "$default") || fail "HEAD has no known commit in common with $default. Name a base."
	fi
	if [[ ! $base || $base == "$(commit_of HEAD)" ]]; then
		base=$(commit_of HEAD^1 || true)
	fi
}

# step_base finds the commit to compare with. A repository's first commit has none.
step_base() {
	local base=
	enter_module
	commit_of HEAD >/dev/null || fail "There is no git checkout here. Run actions/checkout first."
	# Only the whole history shows for certain where a branch forked, and whose trailers are this change's.
	if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
		fetch HEAD --unshallow || fail "The history could not be fetched. Check out with fetch-depth: 0."
	fi
	local folder
	while IFS= read -r folder; do # the base may have another commit of a submodule, and the gate says so if it is missing
		(cd "$folder" && [[ $(git rev-parse --is-shallow-repository) == true ]] && fetch HEAD --unshallow) || true
	done < <(git submodule foreach --quiet --recursive pwd)
	if [[ $DODBENCH_BASE == -* || $DODBENCH_BASE == *:* ]]; then # git would take an option, or a ref to write
		fail "The base $DODBENCH_BASE is not the name of a branch, a tag or a commit."
	elif [[ $DODBENCH_BASE ]]; then
		base=$(obtain "$DODBENCH_BASE") || fail "The repository has no commit $DODBENCH_BASE. Check base."
	elif [[ $EVENT_PULL_HEAD ]]; then
		base_of_pull_request
	elif [[ $EVENT_QUEUE_BASE ]]; then
		base=$(obtain "$EVENT_QUEUE_BASE") || fail "The base of the merge group could not be fetched."
	else
		base_of_branch
	fi
	output commit "$base"
}

# build_command has settings and caches of its own, so the job's Go stays as it is. If that Go
# is too old for dodbench, it downloads a newer one for this build.
build_command() {
	local work=$RUNNER_TEMP/dodbench-build
	(
		cd "$GITHUB_ACTION_PATH" &&
			unset GOOS GOARCH GOEXPERIMENT GOAMD64 GOARM64 &&
			GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-modcacherw CGO_ENABLED=0 \
				GOMODCACHE=$work/modules GOCACHE=$work/objects \
				go build -trimpath -buildvcs=false -ldflags=-s -o "$DODBENCH_COMMAND" ./cmd/report
	)
}

install_valgrind() {
	local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
	[[ $(id -u) == 0 ]] || apt=(sudo -n "${apt[@]}")
	"${apt[@]}" update || true # one broken source need not be valgrind's
	"${apt[@]}" install -y --no-install-recommends valgrind
}

step_install() {
	command -v go >/dev/null || fail "There is no go command. Run actions/setup-go first."
	if ! "$DODBENCH_COMMAND" --version 2>/dev/null; then
		rm -f "$DODBENCH_COMMAND"
		build_command || fail "The gate could not be built. That takes Go 1.21 or later, and a module proxy."
	fi
	if [[ $DODBENCH_VALGRIND != false && $RUNNER_OS == Linux ]] && ! command -v valgrind >/dev/null; then
		install_valgrind || echo "::warning::valgrind could not be installed, so assembly and cgo are not counted."
	fi
}

# add_words splits a text at blanks outside quotes, and appends the words to the caller's
# array args. Unlike a shell, it expands nothing and keeps backslashes.
add_words() {
	local text="$1 " word='' begun='' quote='' i letter
	for ((i = 0; i < ${#text}; i++)); do
		letter=${text:i:1}
		if [[ $letter == "$quote" ]]; then
			quote=
		elif [[ ! $quote && $letter == [\"\'] ]]; then
			quote=$letter begun=yes
		elif [[ $quote || $letter != [[:space:]] ]]; then
			word+=$letter begun=yes
		elif [[ $begun ]]; then
			args+=("$word")
			word='' begun=''
		fi
	done
	[[ ! $quote ]] || fail "In args, the quote $quote is not closed."
}

step_gate() {
	local reports=$DODBENCH_REPORTS code=0 arg args=()
	if [[ ! $DODBENCH_BASE ]]; then
		summarize 'PASS: the first commit' <<<'It has no base, so all its benchmarks are new.'
		output exit-code 0
		return
	fi
	add_words "$DODBENCH_ARGS"
	for arg in ${args[@]+"${args[@]}"}; do
		case ${arg%%=*} in
		--) break ;;
		--base | --markdown | --json | --html) fail "Leave ${arg%%=*} out of args: the action sets it." ;;
		esac
	done
	enter_module
	rm -rf "$reports"
	mkdir -p "$reports"
	# Git for Windows would take a pattern such as /size=1 for a path. pipefail keeps the exit code.
	MSYS_NO_PATHCONV=1 "$DODBENCH_COMMAND" gate "--base=$DODBENCH_BASE" ${DODBENCH_SHARD:+"--shard=$DODBENCH_SHARD"} \
		"--markdown=$reports/gate.md" "--json=$reports/gate.json" "--html=$reports/gate.html" \
		${args[@]+"${args[@]}"} 2>&1 | tee "$reports/gate.log" || code=$?
	if [[ -s $reports/gate.md ]]; then
		cat "$reports/gate.md" >>"$GITHUB_STEP_SUMMARY"
	else
		tail -n 40 "$reports/gate.log" | summarize 'NOT JUDGED: the gate wrote no report'
		((code > 1)) || code=2
	fi
	output exit-code "$code"
	exit "$code"
}

"step_$1"
