package checkout

import (
	"context"
	"strings"

	"example.com/dodbench/internal/gate"
)

// Change returns the commits that HEAD has and ref has not, oldest first. It leaves out those
// whose messages cannot hold a trailer.
func Change(ctx context.Context, dir, ref string) (gate.Change, error) {
	var change gate.Change
	base, err := resolve(ctx, dir, ref)
	if err != nil {
		return change, err
	}
	// On a branch without a commit, HEAD is missing.
	log, err := git(ctx, dir, nil, "log", "--ignore-missing", "--reverse", "--no-show-signature", "--encoding=UTF-8",
		"--regexp-ignore-case", "--grep=regression", "-z", "--format=%H %B", "HEAD", "^"+base, "--")
	if err != nil {
		return change, err
	}
	shallow, err := git(ctx, dir, nil, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return change, err
	}
	// isCut reports whether the history of one commit may break off outside the history of another.
	isCut := func(of, outside string) bool {
		if shallow != "true" {
			return false
		}
		ends, err := git(ctx, dir, nil, "rev-list", "--max-parents=0", of, "^"+outside, "--")
		return ends != "" || err != nil
	}
	for entry := range strings.SplitSeq(log, "\x00") {
		if hash, message, ok := strings.Cut(entry, " "); ok {
			// What the clone lacks of the base's history lies before its ends. A commit that
			// comes after all of them cannot be part of that.
			commit := gate.Commit{Hash: hash[:7], Message: message, Doubtful: isCut(base, hash)}
			change.Commits = append(change.Commits, commit)
		}
	}
	change.Cut = isCut("HEAD", base)
	return change, nil
}
