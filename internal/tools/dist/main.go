// Command dist builds the archives that are handed to users. It runs in the top
// folder of a checkout. The same source and toolchain give the same bytes.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/mod/module"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/cli/release"
	"example.com/dodbench/internal/testbin/gotool"
)

var (
	platformPattern = regexp.MustCompile(`^[a-z0-9]+/[a-z0-9]+$`)
	versionPattern  = regexp.MustCompile(`^\w[\w.+-]*$`)
)

func main() {
	cmd := &cobra.Command{
		Use:     "dist [OS/ARCH...]",
		Short:   "Build an archive of the commands for each platform, by default for this one",
		Example: "  make dist\n  make dist PLATFORMS='darwin/arm64 windows/amd64' VERSION=v1.0.0",
		Args:    cobra.ArbitraryArgs,
	}
	out := cmd.Flags().String("out", "dist", "write into `DIR`")
	version := cmd.Flags().String("as", "", "call the release `VERSION` (default the commit's tag, or else its date and hash)")
	cmd.RunE = func(cmd *cobra.Command, platforms []string) error {
		info, err := identify(cmd.Context(), ".", *version)
		if err != nil {
			return err
		}
		if len(platforms) == 0 {
			platforms = []string{runtime.GOOS + "/" + runtime.GOARCH}
		}
		for _, platform := range platforms {
			path, err := pack(cmd.Context(), info, platform, *out)
			if err != nil {
				return fmt.Errorf("%s: %w", platform, err)
			}
			fmt.Fprintln(cmd.OutOrStdout(), path)
		}
		return writeChecksums(*out)
	}
	cli.Main(cmd)
}

// identify names the checkout in dir. It asks git itself, because the go command
// records no commit in a linked work tree.
func identify(ctx context.Context, dir, version string) (release.Info, error) {
	git := func(args ...string) string {
		cmd := exec.CommandContext(ctx, "git", append([]string{"--git-dir=.git"}, args...)...)
		cmd.Dir = dir
		out, _ := cmd.Output() // without git, or outside a checkout, less is known
		return strings.TrimSpace(string(out))
	}
	info := release.Of(nil)
	if info.Commit = git("rev-parse", "--verify", "--quiet", "HEAD"); version == "" {
		version = git("describe", "--tags", "--exact-match", "--match=v[0-9]*")
	}
	if date, err := time.Parse(time.RFC3339, git("log", "-1", "--no-show-signature", "--format=%cI")); version == "" && err == nil {
		version = module.PseudoVersion("", "", date, info.Commit[:12])
	}
	if version != "" {
		info.Version = version
	}
	if git("status", "--porcelain") != "" {
		info.Version += release.Dirty
	}
	if !versionPattern.MatchString(info.Version) {
		return info, fmt.Errorf("the version %q cannot be part of a file's name; write one such as v1.0.0", version)
	}
	return info, nil
}

// pack writes one archive, and returns its path.
func pack(ctx context.Context, info release.Info, platform, out string) (path string, err error) {
	if !platformPattern.MatchString(platform) {
		return "", errors.New("write a platform as OS/ARCH, such as darwin/arm64")
	}
	goos, goarch, _ := strings.Cut(platform, "/")
	files, err := contents(ctx, info, gotool.Target{OS: goos, Arch: goarch})
	if err != nil {
		return "", err
	}
	name, extension, write := fmt.Sprintf("dodbench-%s-%s-%s", info.Version, goos, goarch), ".tar.gz", tarOf
	if goos == "windows" {
		extension, write = ".zip", zipOf
	}
	archive, err := write(name, files)
	if err != nil {
		return "", err
	}
	path = filepath.Join(out, name+extension)
	return path, errors.Join(os.MkdirAll(out, 0o777), os.WriteFile(path, archive, 0o666))
}

// writeChecksums lists every archive in dir, in the format of sha256sum.
func writeChecksums(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var sums []byte
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "dodbench-") || entry.IsDir() {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), entry.Name())
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o666)
}
